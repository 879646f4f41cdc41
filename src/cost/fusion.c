/* The branch heuristics of Wu and Larus, "Static branch frequency and program profile analysis",
 * with their measured hit rates, combined by Dempster and Shafer's rule. */
#include "cost/branches.h"

#include "llvm/walk.h"

static const double LOOP_BRANCH = 0.88;
static const double LOOP_EXIT = 0.80;
static const double POINTER = 0.60;
static const double OPCODE = 0.84;
static const double CALL = 0.78;
static const double RETURN = 0.72;
static const double STORE = 0.55;
static const double LOOP_HEADER = 0.75;
static const double GUARD = 0.62;

/* What a heuristic sees in one successor. */
typedef struct {
    bool leaves_loop;
    bool is_header;
    bool returns;
    /* These hold only for a successor that the branch can avoid. */
    bool calls;
    bool stores;
    bool starts_loop;
    bool uses_operand;
} Side;

typedef struct {
    bool calls;
    bool stores;
} Contents;

typedef struct {
    Arena arena;
    const Body *body;
    BridgeFlow *flow;
    Contents *contents;
    Map compared; /* the operands of comparisons, numbered */
    Map uses;     /* holds a key for each block and such operand that it uses */
} Fusion;

static LLVMValueRef comparison_of(const Body *body, uint32_t node)
{
    LLVMValueRef condition = body_condition(body, node);
    return condition ? LLVMIsACmpInst(condition) : NULL;
}

static uint64_t use_key(const Fusion *fusion, uint32_t node, LLVMValueRef value)
{
    return (uint64_t)node << 32 | map_get(&fusion->compared, map_key(value));
}

/* Reads each block once, since many branches may lead to the same one. */
static void read_blocks(Fusion *fusion)
{
    const Body *body = fusion->body;
    for (uint32_t node = 0; node < body->graph.nodes.count; node++) {
        LLVMValueRef comparison = comparison_of(body, node);
        for (unsigned i = 0; comparison && i < 2; i++)
            if (!LLVMIsConstant(LLVMGetOperand(comparison, i)))
                map_put(&fusion->arena, &fusion->compared, map_key(LLVMGetOperand(comparison, i)),
                        2 * node + i);
    }
    for (uint32_t node = 0; node < body->graph.nodes.count; node++) {
        FOR_EACH_INSTRUCTION (instruction, body->blocks[node]) {
            fusion->contents[node].calls |= is_call(instruction) && !intrinsic_name(instruction);
            fusion->contents[node].stores |= LLVMIsAStoreInst(instruction) != NULL;
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
                uint64_t key = use_key(fusion, node, LLVMGetOperand(instruction, (unsigned)i));
                if ((uint32_t)key != NO_INDEX)
                    map_put(&fusion->arena, &fusion->uses, key, 0);
            }
        }
    }
}

static bool is_preheader(const Graph *graph, uint32_t node)
{
    if (graph->nodes.items[node].edge_count != 1)
        return false;
    const Edge *edge = &graph->edges.items[graph->nodes.items[node].first_edge];
    return !edge->is_back && graph_loop_headed_by(graph, edge->to) != NO_INDEX;
}

static Side look_at(const Fusion *fusion, uint32_t edge)
{
    const Body *body = fusion->body;
    uint32_t from = body->graph.edges.items[edge].from;
    uint32_t to = body->graph.edges.items[edge].to;
    Side side = {
        .leaves_loop = graph_is_exit(&body->graph, edge),
        .is_header = graph_loop_headed_by(&body->graph, to) != NO_INDEX,
        .returns = LLVMIsAReturnInst(body_terminator(body, to)) != NULL,
    };
    if (bridge_flow_post_dominates(fusion->flow, body->blocks[to], body->blocks[from]))
        return side;
    side.calls = fusion->contents[to].calls;
    side.stores = fusion->contents[to].stores;
    side.starts_loop = side.is_header || is_preheader(&body->graph, to);
    LLVMValueRef comparison = comparison_of(body, from);
    for (unsigned i = 0; comparison && i < 2; i++)
        side.uses_operand |=
            map_get(&fusion->uses, use_key(fusion, to, LLVMGetOperand(comparison, i))) != NO_INDEX;
    return side;
}

/* Adds a heuristic that is right `rate` of the time. It abstains if it favours both or neither. */
static double fold(double probability, double rate, bool favours_first, bool favours_second)
{
    if (favours_first == favours_second)
        return probability;
    double evidence = favours_first ? rate : 1 - rate;
    return probability * evidence / (probability * evidence + (1 - probability) * (1 - evidence));
}

static bool is_zero(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) && LLVMIsNull(value);
}

static double fold_comparison(double probability, LLVMValueRef comparison)
{
    if (!comparison || !LLVMIsAICmpInst(comparison))
        return probability;
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    LLVMValueRef left = LLVMGetOperand(comparison, 0);
    LLVMValueRef right = LLVMGetOperand(comparison, 1);
    if (type_kind_of(left) == LLVMPointerTypeKind)
        return fold(probability, POINTER, predicate != LLVMIntEQ, predicate == LLVMIntEQ);
    if (!LLVMIsAConstantInt(left) && !LLVMIsAConstantInt(right))
        return probability;
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE)
        return fold(probability, OPCODE, predicate == LLVMIntNE, predicate == LLVMIntEQ);
    if (!is_zero(left) && !is_zero(right))
        return probability;
    bool is_greater = predicate == LLVMIntSGT || predicate == LLVMIntSGE ||
                      predicate == LLVMIntUGT || predicate == LLVMIntUGE;
    bool tests_positive = is_greater == is_zero(right);
    return fold(probability, OPCODE, tests_positive, !tests_positive);
}

static double first_probability(const Fusion *fusion, uint32_t node)
{
    uint32_t edge = fusion->body->graph.nodes.items[node].first_edge;
    Side first = look_at(fusion, edge);
    Side second = look_at(fusion, edge + 1);
    double probability = fold_comparison(0.5, comparison_of(fusion->body, node));
    /* The loop branch heuristic is for back edges, so an exit counts once. */
    if (!first.is_header && !second.is_header)
        probability = fold(probability, LOOP_EXIT, second.leaves_loop, first.leaves_loop);
    else
        probability = fold(probability, LOOP_BRANCH, second.leaves_loop, first.leaves_loop);
    probability = fold(probability, CALL, second.calls, first.calls);
    probability = fold(probability, RETURN, second.returns, first.returns);
    probability = fold(probability, STORE, second.stores, first.stores);
    probability = fold(probability, LOOP_HEADER, first.starts_loop, second.starts_loop);
    return fold(probability, GUARD, first.uses_operand, second.uses_operand);
}

double *branches_fusion(Arena *arena, const Body *body, BridgeFlow *flow)
{
    const Graph *graph = &body->graph;
    Fusion fusion = {.body = body, .flow = flow};
    fusion.contents = ARENA_NEW(&fusion.arena, Contents, graph->nodes.count);
    read_blocks(&fusion);

    double *probabilities = branches_equal(arena, graph);
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        uint32_t first = graph->nodes.items[node].first_edge;
        uint32_t count = graph->nodes.items[node].edge_count;
        uint32_t back = 0;
        FOR_EACH_EDGE (edge, graph, node)
            back += graph->edges.items[edge].is_back;
        if (back && back < count) {
            FOR_EACH_EDGE (edge, graph, node)
                probabilities[edge] = graph->edges.items[edge].is_back
                                          ? LOOP_BRANCH / back
                                          : (1 - LOOP_BRANCH) / (count - back);
        } else if (!back && count == 2) {
            probabilities[first] = first_probability(&fusion, node);
            probabilities[first + 1] = 1 - probabilities[first];
        }
    }
    arena_release(&fusion.arena);
    return probabilities;
}
