#include "merge/body.h"

#include "merge/guess.h"
#include "merge/summary.h"
#include "support/hash.h"
#include "llvm/ir.h"

typedef VECTOR(LLVMBasicBlockRef) BlockList;

typedef struct {
    Arena *arena;
    Arena scratch;
    const BodySettings *settings;
    Body *body;
    Key key;
    Shaper shaper;
    Map locals; /* value to local */
    Map labels; /* block to its label step */
    VECTOR(Marker) pending_markers;
    ValueList marker_calls;
    bool has_loose_marker; /* one that does not cover exactly one slot */
} Builder;

static bool first_visit(Arena *arena, Map *seen, LLVMBasicBlockRef block)
{
    if (map_get(seen, map_key(block)) != NO_INDEX)
        return false;
    map_put(arena, seen, map_key(block), 0);
    return true;
}

static BlockList breadth_first(Arena *arena, LLVMBasicBlockRef entry)
{
    BlockList order = {0};
    Map seen = {0};
    VECTOR_PUSH(arena, &order, entry);
    for (size_t at = 0; at < order.count; at++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(order.items[at]);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            if (first_visit(arena, &seen, LLVMGetSuccessor(terminator, i)))
                VECTOR_PUSH(arena, &order, LLVMGetSuccessor(terminator, i));
    }
    return order;
}

/* Searches the last successor first, so that the first one follows its block in the result. */
static BlockList reverse_postorder(Arena *arena, LLVMBasicBlockRef entry)
{
    typedef struct {
        LLVMBasicBlockRef block;
        unsigned visited;
    } Frame;
    VECTOR(Frame) path = {0};
    BlockList order = {0};
    Map seen = {0};
    VECTOR_PUSH(arena, &path, (Frame){entry, 0});
    while (path.count) {
        Frame *frame = &path.items[path.count - 1];
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(frame->block);
        unsigned left = LLVMGetNumSuccessors(terminator) - frame->visited++;
        if (!left) {
            VECTOR_PUSH(arena, &order, frame->block);
            path.count--;
        } else if (first_visit(arena, &seen, LLVMGetSuccessor(terminator, left - 1))) {
            VECTOR_PUSH(arena, &path, (Frame){LLVMGetSuccessor(terminator, left - 1), 0});
        }
    }
    for (size_t i = 0; i < order.count / 2; i++) {
        LLVMBasicBlockRef swapped = order.items[i];
        order.items[i] = order.items[order.count - 1 - i];
        order.items[order.count - 1 - i] = swapped;
    }
    return order;
}

static uint32_t add_local(Builder *builder, LLVMValueRef value, LocalKind kind)
{
    Body *body = builder->body;
    Local local = {.value = value, .kind = kind, .step = (uint32_t)body->steps.count};
    if (kind == LOCAL_SLOT)
        bridge_is_static_alloca(value, &local.size_bytes);
    map_put(&builder->scratch, &builder->locals, map_key(value), (uint32_t)body->locals.count);
    VECTOR_PUSH(&builder->scratch, &body->locals, local);
    return (uint32_t)body->locals.count - 1;
}

/* Slots are numbered by first use: the order of the allocas is arbitrary. */
static uint32_t local_of(Builder *builder, LLVMValueRef value)
{
    uint32_t local = map_get(&builder->locals, map_key(value));
    return local == NO_INDEX ? add_local(builder, value, LOCAL_SLOT) : local;
}

static void finish_step(Builder *builder, Step step)
{
    bool has_result = step.instruction && type_kind_of(step.instruction) != LLVMVoidTypeKind;
    step.result = has_result ? add_local(builder, step.instruction, LOCAL_RESULT) : NO_INDEX;
    step.hash = builder->key.hash;
    step.shape = key_finish(builder->settings->keys, &builder->key);
    VECTOR_PUSH(&builder->scratch, &builder->body->steps, step);
}

/* Returns the first instruction that the label does not cover. */
static LLVMValueRef add_label(Builder *builder, LLVMBasicBlockRef block)
{
    Body *body = builder->body;
    Step step = {.kind = STEP_LABEL, .first_phi = (uint32_t)body->locals.count};
    map_put(&builder->scratch, &builder->labels, map_key(block), (uint32_t)body->steps.count);
    LLVMValueRef at = LLVMGetFirstInstruction(block);
    for (; LLVMIsAPHINode(at); at = LLVMGetNextInstruction(at), step.phi_count++)
        add_local(builder, at, LOCAL_PHI);
    if (LLVMIsALandingPadInst(at)) {
        step.instruction = at;
        at = LLVMGetNextInstruction(at);
    }
    shape_of_label(&builder->key, step.instruction);
    finish_step(builder, step);
    return at;
}

static void add_marker(Builder *builder, LLVMValueRef call, bool starts)
{
    unsigned last = LLVMGetNumArgOperands(call) - 1;
    LLVMValueRef pointer = LLVMGetOperand(call, last);
    VECTOR_PUSH(&builder->scratch, &builder->marker_calls, call);
    if (!LLVMIsAAllocaInst(pointer)) {
        builder->has_loose_marker = true;
        return;
    }
    uint32_t slot = local_of(builder, pointer);
    Local *local = &builder->body->locals.items[slot];
    /* Older markers also give a size. */
    long long size = last ? LLVMConstIntGetSExtValue(LLVMGetOperand(call, 0)) : -1;
    builder->has_loose_marker |= size != -1 && (uint64_t)size != local->size_bytes;
    local->has_lifetime |= starts;
    VECTOR_PUSH(&builder->scratch, &builder->pending_markers, (Marker){slot, starts});
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Takes care of the intrinsics that are not steps. */
static bool set_aside(Builder *builder, LLVMValueRef instruction)
{
    const char *name = intrinsic_name(instruction);
    if (!name)
        return false;
    if (starts_with(name, "llvm.lifetime."))
        add_marker(builder, instruction, starts_with(name, "llvm.lifetime.start"));
    else if (starts_with(name, "llvm.assume") || starts_with(name, "llvm.experimental.noalias."))
        VECTOR_PUSH(builder->arena, &builder->body->hints, instruction);
    else
        return starts_with(name, "llvm.dbg.");
    return true;
}

/* Locals are left in `constant` until all of them have numbers. */
static void add_step(Builder *builder, LLVMValueRef instruction)
{
    Step step = {.instruction = instruction,
                 .kind = shape_of_instruction(&builder->shaper, instruction),
                 .ends_block = LLVMIsATerminatorInst(instruction) != NULL,
                 .marker_count = (uint32_t)builder->pending_markers.count};
    step.operand_count = (uint32_t)builder->shaper.operands.count;
    step.operands = ARENA_NEW(builder->arena, Operand, step.operand_count);
    for (uint32_t i = 0; i < step.operand_count; i++) {
        FreeOperand operand = builder->shaper.operands.items[i];
        step.operands[i] = (Operand){.constant = operand.value, .position = operand.position};
    }
    if (step.marker_count)
        step.markers = arena_copy(builder->arena, builder->pending_markers.items, step.marker_count,
                                  sizeof(Marker));
    builder->pending_markers.count = 0;
    builder->body->makes_calls |= is_call(instruction) && !intrinsic_name(instruction);
    finish_step(builder, step);
}

static void resolve_operand(Builder *builder, Operand *operand)
{
    operand->local = NO_INDEX;
    if (LLVMIsConstant(operand->constant))
        return;
    operand->local = local_of(builder, operand->constant);
    operand->constant = NULL;
    const Local *local = &builder->body->locals.items[operand->local];
    if (local->kind == LOCAL_RESULT)
        operand->origin = (uint32_t)builder->body->steps.items[local->step].hash;
    else
        operand->origin =
            local->kind == LOCAL_ARGUMENT ? LOCAL_RESULT + operand->local : local->kind;
}

/* Repeated edges between two blocks share their incoming values. `edges` leads from a pair of
 * labels to its place in `incoming`. */
typedef struct {
    Map edges;
    VECTOR(Operand *) incoming;
} EdgeIndex;

static uint64_t edge_key(const Builder *builder, LLVMBasicBlockRef from, uint32_t target)
{
    return (uint64_t)map_get(&builder->labels, map_key(from)) << 32U | target;
}

static void add_edges(Builder *builder, EdgeIndex *index, Step *step)
{
    step->edge_count = LLVMGetNumSuccessors(step->instruction);
    step->edges = ARENA_NEW(builder->arena, Edge, step->edge_count);
    for (uint32_t i = 0; i < step->edge_count; i++) {
        uint32_t target =
            map_get(&builder->labels, map_key(LLVMGetSuccessor(step->instruction, i)));
        uint64_t key = edge_key(builder, LLVMGetInstructionParent(step->instruction), target);
        uint32_t place = map_get(&index->edges, key);
        if (place >= index->incoming.count) {
            place = (uint32_t)index->incoming.count;
            map_put(&builder->scratch, &index->edges, key, place);
            uint32_t phi_count = builder->body->steps.items[target].phi_count;
            VECTOR_PUSH(&builder->scratch, &index->incoming,
                        ARENA_NEW(builder->arena, Operand, phi_count));
        }
        step->edges[i] = (Edge){target, index->incoming.items[place]};
    }
}

static void fill_incoming(Builder *builder, const EdgeIndex *index, uint32_t label)
{
    const Step *step = &builder->body->steps.items[label];
    for (uint32_t i = 0; i < step->phi_count; i++) {
        LLVMValueRef phi = builder->body->locals.items[step->first_phi + i].value;
        for (unsigned j = 0; j < LLVMCountIncoming(phi); j++) {
            uint64_t key = edge_key(builder, LLVMGetIncomingBlock(phi, j), label);
            uint32_t place = map_get(&index->edges, key);
            if (place < index->incoming.count) /* else it comes from an unreachable block */
                index->incoming.items[place][i].constant = LLVMGetIncomingValue(phi, j);
        }
    }
}

static void connect_steps(Builder *builder)
{
    Step *steps = builder->body->steps.items;
    size_t count = builder->body->steps.count;
    EdgeIndex index = {0};
    for (size_t at = 0; at < count; at++)
        if (steps[at].ends_block)
            add_edges(builder, &index, &steps[at]);
    for (uint32_t at = 0; at < count; at++)
        fill_incoming(builder, &index, at);
    for (size_t at = 0; at < count; at++) {
        Step *step = &steps[at];
        for (uint32_t i = 0; i < step->operand_count; i++)
            resolve_operand(builder, &step->operands[i]);
        for (uint32_t i = 0; i < step->edge_count; i++)
            for (uint32_t j = 0; j < steps[step->edges[i].target].phi_count; j++)
                if (step->edges[i].incoming[j].constant)
                    resolve_operand(builder, &step->edges[i].incoming[j]);
        step->bytes = guess_step_bytes(step);
    }
}

/* Without all of its markers a slot simply lives throughout the function. */
static void forget_markers(Builder *builder)
{
    Body *body = builder->body;
    for (size_t i = 0; i < body->steps.count; i++)
        body->steps.items[i].marker_count = 0;
    for (size_t i = 0; i < body->locals.count; i++)
        body->locals.items[i].has_lifetime = false;
    for (size_t i = 0; i < builder->marker_calls.count; i++)
        VECTOR_PUSH(builder->arena, &body->hints, builder->marker_calls.items[i]);
}

const Body *body_build(Arena *arena, LLVMValueRef function, const BodySettings *settings)
{
    Body *body = ARENA_NEW(arena, Body, 1);
    body->function = function;
    Builder builder = {.arena = arena, .settings = settings, .body = body};
    builder.key.arena = &builder.scratch;
    builder.shaper = (Shaper){.rules = settings->rules,
                              .key = &builder.key,
                              .self = settings->self_calls_are_direct ? function : NULL,
                              .keeps_tail_calls = settings->keeps_tail_calls,
                              .divides_in_hardware = settings->divides_in_hardware};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        add_local(&builder, LLVMGetParam(function, i), LOCAL_ARGUMENT);

    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    BlockList blocks = settings->order == ORDER_BREADTH_FIRST
                           ? breadth_first(&builder.scratch, entry)
                           : reverse_postorder(&builder.scratch, entry);
    for (size_t i = 0; i < blocks.count; i++)
        for (LLVMValueRef at = add_label(&builder, blocks.items[i]); at;
             at = LLVMGetNextInstruction(at))
            if (!LLVMIsAAllocaInst(at) && !set_aside(&builder, at))
                add_step(&builder, at);
    connect_steps(&builder);
    if (builder.has_loose_marker)
        forget_markers(&builder);

    body->steps.items = arena_copy(arena, body->steps.items, body->steps.count, sizeof(Step));
    body->locals.items = arena_copy(arena, body->locals.items, body->locals.count, sizeof(Local));
    body->steps.capacity = body->steps.count;
    body->locals.capacity = body->locals.count;
    summary_fill(body, settings, &builder.key);
    arena_release(&builder.scratch);
    return body;
}
