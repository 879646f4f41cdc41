/* A loop is counted if a test that every iteration passes compares a bound with a variable that
 * moves by a constant step. Unrolling and vectorizing are recognised by the arithmetic that they
 * leave around that test, and by the vectorizer's mark. */
#include "cost/trips.h"

#include "llvm/facts.h"

#include <math.h>

enum {
    WIDEST_UNROLLING = 8, /* LLVM's limit for loops of unknown length */
    WIDEST_VECTORS = 256,
    MOST_TESTS = 8, /* of one loop, which bounds the time for a loop with very many exits */
};

typedef struct {
    Values *values;
    const Amount *parameters;
    uint32_t loop;
    uint32_t entry; /* a node that leads into the loop */
    uint32_t latch;
} Reader;

/* The loop goes on while start + k * step stands in this relation to the bound. */
typedef struct {
    Sum start;
    Sum bound;
    double step;
    bool includes_bound;
} Counter;

static double step_of(const Reader *reader, Sum variable)
{
    if (variable.loop != reader->loop)
        return 0;
    Sum next = values_incoming(reader->values, variable, reader->latch);
    return next.base == variable.base && next.loop == variable.loop ? next.offset : 0;
}

static bool admits_equal(LLVMIntPredicate predicate)
{
    return predicate == LLVMIntEQ || predicate == LLVMIntULE || predicate == LLVMIntUGE ||
           predicate == LLVMIntSLE || predicate == LLVMIntSGE;
}

static bool read_counter(const Reader *reader, uint32_t node, Counter *counter)
{
    const Graph *graph = &reader->values->body->graph;
    LLVMValueRef condition = body_condition(reader->values->body, node);
    uint32_t edge = graph->nodes.items[node].first_edge;
    LLVMValueRef test = condition ? values_sum(reader->values, condition).base : NULL;
    if (!test || !LLVMIsAICmpInst(test))
        return false;
    Sum sides[] = {values_sum(reader->values, LLVMGetOperand(test, 0)),
                   values_sum(reader->values, LLVMGetOperand(test, 1))};
    int moving = sides[0].loop != reader->loop;
    counter->step = step_of(reader, sides[moving]);
    if (counter->step == 0)
        return false;
    counter->bound = sides[!moving];
    counter->start = values_incoming(reader->values, sides[moving], reader->entry);
    counter->start.offset += sides[moving].offset;
    counter->includes_bound =
        admits_equal(LLVMGetICmpPredicate(test)) != graph_is_exit(graph, edge);
    return true;
}

static Amount count_of(const Reader *reader, const Counter *counter)
{
    Amount distance = {counter->bound.offset - counter->start.offset, 1};
    if (counter->start.base != counter->bound.base || counter->start.loop != counter->bound.loop) {
        Amount start = values_amount(reader->values, reader->parameters, counter->start);
        Amount bound = values_amount(reader->values, reader->parameters, counter->bound);
        distance = (Amount){bound.mean - start.mean, MIN(start.share, bound.share)};
    }
    /* A 32-bit counter that was widened may reach its bound by wrapping round. */
    if (distance.mean / counter->step < 0)
        distance.mean = remainder(distance.mean, 0x1p32);
    double steps = distance.mean / counter->step;
    /* A counter that moves away from its bound was probably misread. */
    if (steps < 0 || distance.share == 0)
        return (Amount){0};
    return (Amount){1 + (counter->includes_bound ? floor(steps) + 1 : ceil(steps)), distance.share};
}

/* The constant that the sum is masked with, or 0. */
static uint64_t mask_of(Values *values, Sum sum)
{
    if (sum_opcode(sum) != LLVMAnd)
        return 0;
    LLVMValueRef mask = LLVMGetOperand(sum.base, 1);
    return values_sum(values, mask).base || !LLVMIsAConstantInt(mask)
               ? 0
               : (uint64_t)LLVMConstIntGetSExtValue(mask);
}

/* k, if the sum is what a division by k leaves, for a k that LLVM may unroll by. Else 0. */
static double modulus_of(Values *values, Sum sum)
{
    uint64_t mask = mask_of(values, sum);
    return mask && mask < WIDEST_UNROLLING && !(mask & (mask + 1)) ? (double)mask + 1 : 0;
}

/* Whether the sum is rounded down to a multiple of the step. */
static bool is_rounded(Values *values, Sum sum, double step)
{
    if (sum_opcode(sum) == LLVMSub)
        return modulus_of(values, values_sum(values, LLVMGetOperand(sum.base, 1))) == step;
    uint64_t mask = mask_of(values, sum);
    return (double)(mask & -mask) == step;
}

/* Unrolling may do the odd iterations first. The loop then starts from a phi that joins the two
 * sides of a test of the remainder. */
static double width_after_prologue(Values *values, Sum start)
{
    if (sum_opcode(start) != LLVMPHI || start.loop != NO_INDEX)
        return 1;
    uint32_t fork = values_dominators(values)[body_node_of(values->body, start.base)].parent;
    LLVMValueRef test = body_condition(values->body, fork);
    if (test && LLVMIsATruncInst(test))
        return 2;
    if (!test || !LLVMIsAICmpInst(test))
        return 1;
    return MAX(modulus_of(values, values_sum(values, LLVMGetOperand(test, 0))), 1);
}

/* The vectorizer counts elements from zero; a later unrolling adds a counter with a smaller step.
 */
static double widest_step(const Reader *reader)
{
    const Body *body = reader->values->body;
    double widest = 1;
    LLVMValueRef phi =
        LLVMGetFirstInstruction(body->blocks[body->graph.loops.items[reader->loop].header]);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
        if (type_kind_of(phi) == LLVMIntegerTypeKind)
            widest = MAX(widest, step_of(reader, (Sum){.base = phi, .loop = reader->loop}));
    return MIN(widest, WIDEST_VECTORS);
}

static void read_width(const Reader *reader, const Counter *counter, LoopShape *shape)
{
    Values *values = reader->values;
    double step = fabs(counter->step);
    LLVMValueRef latch = body_terminator(values->body, reader->latch);
    if (step == 1 && modulus_of(values, counter->step > 0 ? counter->bound : counter->start) > 0) {
        shape->is_remainder = true;
    } else if (bridge_loop_property(latch, "llvm.loop.isvectorized")) {
        shape->is_remainder = counter->start.base != NULL || widest_step(reader) == 1;
        shape->width = shape->is_remainder ? 1 : widest_step(reader);
    } else if (step <= WIDEST_UNROLLING && (is_rounded(values, counter->bound, step) ||
                                            is_rounded(values, counter->start, step))) {
        shape->width = step;
    } else {
        double width = width_after_prologue(values, counter->start);
        shape->width = fmod(step, width) == 0 ? width : 1;
    }
}

static bool may_leave(const Graph *graph, uint32_t node)
{
    uint32_t edge = graph->nodes.items[node].first_edge;
    return graph->nodes.items[node].edge_count == 2 &&
           graph_is_exit(graph, edge) != graph_is_exit(graph, edge + 1);
}

/* Goes up the dominators of the latch, which are the blocks that every iteration runs. */
static void find_counter(const Reader *reader, LoopShape *shape)
{
    const Graph *graph = &reader->values->body->graph;
    const TreeNode *dominators = values_dominators(reader->values);
    const IndexList *members = graph_members(graph, reader->loop);
    int tests = 0;
    for (size_t i = members->count; i-- > 0 && tests < MOST_TESTS;) {
        uint32_t node = members->items[i];
        if (graph->nodes.items[node].loop != reader->loop || !may_leave(graph, node) ||
            !tree_is_ancestor(dominators, node, reader->latch))
            continue;
        /* The first test and the last few are the likely ones. */
        if (++tests == MOST_TESTS - 1)
            i = MIN(i, 1);
        Counter counter;
        if (!read_counter(reader, node, &counter))
            continue;
        Amount count = count_of(reader, &counter);
        if (shape->test != NO_INDEX && count.share <= shape->count.share)
            continue;
        shape->test = node;
        shape->count = count;
        shape->is_constant = count.share > 0 && counter.start.base == counter.bound.base;
        read_width(reader, &counter, shape);
    }
}

/* LLVM gives each of a loop's back edges a loop of its own where that frees some variable from
 * changing. The outer header then does nothing but run into the inner one. */
static bool is_resumed(const Reader *reader)
{
    const Graph *graph = &reader->values->body->graph;
    uint32_t parent = graph->loops.items[reader->loop].parent;
    if (parent == NO_INDEX)
        return false;
    const IndexList *members = graph_members(graph, parent);
    for (size_t i = 0; i < members->count; i++) {
        uint32_t node = members->items[i];
        if (graph->nodes.items[node].loop != parent)
            return graph->nodes.items[node].loop == reader->loop;
        if (graph->nodes.items[node].edge_count != 1)
            return false;
    }
    return false;
}

static bool starts_afresh(const Reader *reader, uint32_t test)
{
    Counter counter;
    return test != NO_INDEX && read_counter(reader, test, &counter) &&
           counter.start.loop != reader->values->body->graph.loops.items[reader->loop].parent;
}

LoopShape *trips_read(Arena *arena, Values *values, const Amount *parameters)
{
    const Graph *graph = &values->body->graph;
    Reader *readers = ARENA_NEW(values->arena, Reader, graph->loops.count);
    for (size_t i = 0; graph->loops.count && i < graph->order.count; i++) {
        FOR_EACH_EDGE (index, graph, graph->order.items[i]) {
            const Edge *edge = &graph->edges.items[index];
            uint32_t loop = graph_loop_headed_by(graph, edge->to);
            if (loop != NO_INDEX)
                *(edge->is_back ? &readers[loop].latch : &readers[loop].entry) = edge->from;
        }
    }
    LoopShape *shapes = ARENA_NEW(arena, LoopShape, graph->loops.count);
    for (uint32_t loop = 0; loop < graph->loops.count; loop++) {
        Reader reader = {values, parameters, loop, readers[loop].entry, readers[loop].latch};
        LoopShape *shape = &shapes[loop];
        *shape = (LoopShape){.test = NO_INDEX, .width = 1};
        shape->peeled = (double)bridge_loop_property(body_terminator(values->body, reader.latch),
                                                     "llvm.loop.peeled.count");
        find_counter(&reader, shape);
        shape->is_resumed = is_resumed(&reader) && !starts_afresh(&reader, shape->test);
    }
    return shapes;
}
