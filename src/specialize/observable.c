/* LLVM folds a multiply-add with or without fusing, whatever the processor would have done, and
 * rewrites calls such as pow(x, 0.5) into others that round differently, and __builtin_constant_p
 * simply asks. All that is allowed, but a profile must not change a result. So the constants are
 * followed as far as they would spread: through arithmetic, memory and the branches that they
 * decide, into callees and back out of them. Other operands are traced back to literals likewise.
 */
#include "specialize/observable.h"

#include "profile/folding.h"
#include "specialize/cells.h"
#include "llvm/flow.h"

/* Each has one right answer, however it is computed. */
static const char *const EXACT_INTRINSICS[] = {
    "llvm.ceil.", "llvm.copysign.", "llvm.fabs.", "llvm.floor.", "llvm.fma.",
    "llvm.rint.", "llvm.round.",    "llvm.sqrt.", "llvm.trunc.",
};

enum {
    /* Bounds our own stack. What lies further back counts as a literal. */
    MAX_TRACE_DEPTH = 200,
    /* At -O3 LLVM unrolls a loop whole up to 300 instructions, and a trip has at least two. */
    MAX_UNROLLED_TRIPS = 150,
};

typedef struct {
    Arena arena;
    Map known;      /* what the guarded values may make constant */
    Map literals;   /* what was traced back to literals, or to those */
    Map traced;     /* to the last `epoch` in which the value was looked at */
    uint32_t epoch; /* grows with either set, which outdates all that was found variable */
    uint32_t depth;
    Map written; /* for cells_find */
    Map decided; /* blocks behind a known branch */
    Map flow_of; /* functions, to their places in `flows` */
    VECTOR(BridgeFlow *) flows;
    ValueList pending;
    bool at_risk;
} Spread;

static bool is_known(const Spread *spread, LLVMValueRef value)
{
    return LLVMIsConstant(value) || map_get(&spread->known, map_key(value)) != NO_INDEX;
}

static void add(Spread *spread, LLVMValueRef value)
{
    if (is_known(spread, value))
        return;
    map_put(&spread->arena, &spread->known, map_key(value), 0);
    spread->epoch++;
    VECTOR_PUSH(&spread->arena, &spread->pending, value);
}

static bool is_floating(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
    return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           kind == LLVMX86_FP80TypeKind || kind == LLVMFP128TypeKind;
}

static BridgeFlow *flow_around(Spread *spread, LLVMBasicBlockRef block)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(block);
    uint32_t place = map_get(&spread->flow_of, map_key(function));
    if (place < spread->flows.count)
        return spread->flows.items[place];
    map_put(&spread->arena, &spread->flow_of, map_key(function), (uint32_t)spread->flows.count);
    BridgeFlow *flow = bridge_flow_create(function);
    VECTOR_PUSH(&spread->arena, &spread->flows, flow);
    return flow;
}

static bool heads_loop(Spread *spread, LLVMBasicBlockRef block)
{
    BridgeLoop *loop = bridge_flow_loop(flow_around(spread, block), block);
    return loop && bridge_loop_header(loop) == block;
}

static bool trace(Spread *spread, LLVMValueRef value);

/* For one of several values that may arrive. A product with zero is exact, and sums start there. */
static bool trace_choice(Spread *spread, LLVMValueRef value)
{
    return !LLVMIsUndef(value) && !(is_floating(value) && LLVMIsNull(value)) &&
           trace(spread, value);
}

static bool trace_any(Spread *spread, ValueList values)
{
    for (size_t i = 0; i < values.count; i++)
        if (trace_choice(spread, values.items[i]))
            return true;
    return false;
}

static bool trace_any_operand(Spread *spread, LLVMValueRef user, int first)
{
    for (int i = first; i < LLVMGetNumOperands(user); i++)
        if (trace_choice(spread, LLVMGetOperand(user, (unsigned)i)))
            return true;
    return false;
}

/* Whether a counter is compared with a constant, before or after its step. */
static bool meets_constant(Spread *spread, LLVMValueRef counter)
{
    FOR_EACH_USE (use, counter) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAICmpInst(user) &&
            trace(spread, LLVMGetOperand(user, LLVMGetOperand(user, 0) == counter)))
            return true;
        if (LLVMIsAPHINode(counter) && (LLVMIsABinaryOperator(user) || LLVMIsACastInst(user)) &&
            meets_constant(spread, user))
            return true;
    }
    return false;
}

/* Whether it starts at a constant, be that zero, and goes on by constant steps. */
static bool counts_by_constants(Spread *spread, LLVMValueRef phi)
{
    bool starts = false;
    bool steps = false;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        starts |= trace(spread, value);
        for (unsigned j = 0; LLVMIsABinaryOperator(value) && j < 2; j++)
            steps |= LLVMGetOperand(value, j) == phi && trace(spread, LLVMGetOperand(value, 1 - j));
    }
    return starts && steps;
}

static bool leaves(BridgeLoop *loop, LLVMValueRef branch)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
        if (!bridge_loop_contains(loop, LLVMGetSuccessor(branch, i)))
            return true;
    return false;
}

static bool is_too_long_to_unroll(Spread *spread, LLVMBasicBlockRef header)
{
    BridgeFlow *flow = flow_around(spread, header);
    BridgeLoop *loop = bridge_flow_loop(flow, header);
    LLVMBasicBlockRef exiting = NULL;
    for (size_t i = 0; i < bridge_loop_block_count(loop); i++) {
        LLVMBasicBlockRef block = bridge_loop_block(loop, i);
        if (!leaves(loop, LLVMGetBasicBlockTerminator(block)))
            continue;
        if (exiting)
            return false;
        exiting = block;
    }
    return exiting && bridge_flow_trip_count(flow, loop, exiting) > MAX_UNROLLED_TRIPS;
}

/* A phi becomes one of its operands if a branch folds, or if its loop is unrolled. */
static bool trace_phi(Spread *spread, LLVMValueRef phi)
{
    if (!trace_any_operand(spread, phi, 0) && !counts_by_constants(spread, phi))
        return false;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(phi);
    if (!heads_loop(spread, block))
        return true;
    FOR_EACH_INSTRUCTION (counter, block)
        if (LLVMIsAPHINode(counter) && meets_constant(spread, counter) &&
            counts_by_constants(spread, counter))
            return !is_too_long_to_unroll(spread, block);
    return false;
}

static bool trace_indices(Spread *spread, LLVMValueRef pointer)
{
    for (; LLVMIsAGetElementPtrInst(pointer); pointer = LLVMGetOperand(pointer, 0))
        for (int i = 1; i < LLVMGetNumOperands(pointer); i++)
            if (!trace(spread, LLVMGetOperand(pointer, (unsigned)i)))
                return false;
    return true;
}

static bool trace_load(Spread *spread, LLVMValueRef load)
{
    LLVMValueRef pointer = LLVMGetOperand(load, 0);
    if (LLVMGetVolatile(load) || !trace_indices(spread, pointer))
        return false;
    LLVMValueRef object = pointer;
    while (LLVMIsAGetElementPtrInst(object))
        object = LLVMGetOperand(object, 0);
    if (LLVMIsAGlobalVariable(object) && LLVMIsGlobalConstant(object))
        return true;
    /* Nearly every integer field is given a literal somewhere. */
    if (!is_floating(load))
        return false;
    Arena scratch = {0};
    ValueList cells;
    bool found = !cells_find(&scratch, &(Map){0}, pointer, &cells);
    for (size_t i = 0; i < cells.count && !found; i++) {
        LLVMValueRef stored =
            LLVMIsAStoreInst(cells.items[i]) ? LLVMGetOperand(cells.items[i], 0) : NULL;
        found = LLVMIsAGlobalVariable(cells.items[i]) || (stored && trace_choice(spread, stored));
    }
    arena_release(&scratch);
    return found;
}

static bool trace_results(Spread *spread, LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        if (LLVMIsAReturnInst(last) && trace_any_operand(spread, last, 0))
            return true;
    }
    return false;
}

static bool trace_origin(Spread *spread, LLVMValueRef value)
{
    if (LLVMIsAArgument(value))
        return trace_any(spread, folding_arguments(&spread->arena, value));
    if (LLVMIsAPHINode(value))
        return trace_phi(spread, value);
    if (LLVMIsASelectInst(value) || LLVMIsAInsertValueInst(value))
        return trace_any_operand(spread, value, LLVMIsASelectInst(value) ? 1 : 0);
    if (LLVMIsALoadInst(value))
        return trace_load(spread, value);
    if (!LLVMIsAInstruction(value) || LLVMIsAAllocaInst(value))
        return false;
    if (is_call(value) && folding_callee(value))
        return trace_results(spread, folding_callee(value));
    /* Of the rest, LLVM evaluates intrinsics and the mathematical functions. */
    if (is_call(value) && !intrinsic_name(value) &&
        !(is_floating(value) && LLVMGetNumArgOperands(value)))
        return false;
    unsigned count =
        is_call(value) ? LLVMGetNumArgOperands(value) : (unsigned)LLVMGetNumOperands(value);
    for (unsigned i = 0; i < count; i++)
        if (!trace(spread, LLVMGetOperand(value, i)))
            return false;
    return true;
}

/* May err towards false within a cycle, but then begins a new epoch. */
static bool trace(Spread *spread, LLVMValueRef value)
{
    if (is_known(spread, value) || map_get(&spread->literals, map_key(value)) != NO_INDEX ||
        spread->depth == MAX_TRACE_DEPTH)
        return true;
    if (type_kind_of(value) == LLVMPointerTypeKind ||
        map_get(&spread->traced, map_key(value)) == spread->epoch)
        return false;
    map_put(&spread->arena, &spread->traced, map_key(value), spread->epoch);
    spread->depth++;
    bool is_literal = trace_origin(spread, value);
    spread->depth--;
    if (is_literal)
        map_put(&spread->arena, &spread->literals, map_key(value), 0);
    return is_literal;
}

/* Whether a clone, inlining or unrolling may make a number constant. */
static bool may_be_constant(Spread *spread, LLVMValueRef value)
{
    for (;; spread->epoch++) {
        size_t before = spread->literals.count;
        bool may_be = trace(spread, value);
        if (may_be || spread->literals.count == before) {
            spread->epoch += spread->literals.count != before;
            return may_be;
        }
    }
}

static bool may_round_otherwise(Spread *spread, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee) || !is_floating(call))
        return false;
    if (strncmp(name_of(callee), "llvm.fmuladd.", strlen("llvm.fmuladd.")) == 0)
        return may_be_constant(spread, LLVMGetOperand(call, 0)) &&
               may_be_constant(spread, LLVMGetOperand(call, 1));
    for (size_t i = 0; i < COUNT_OF(EXACT_INTRINSICS); i++)
        if (strncmp(name_of(callee), EXACT_INTRINSICS[i], strlen(EXACT_INTRINSICS[i])) == 0)
            return false;
    return true;
}

static void add_if_constant(Spread *spread, LLVMValueRef value)
{
    if (!is_known(spread, value) && may_be_constant(spread, value))
        add(spread, value);
}

static void add_phis(Spread *spread, LLVMBasicBlockRef block)
{
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        add_if_constant(spread, phi);
}

static bool lies_in_one_arm(const BridgeFlow *flow, LLVMValueRef branch, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(branch); i++)
        if (bridge_flow_dominates(flow, LLVMGetSuccessor(branch, i), block))
            return true;
    return false;
}

/* A branch that folds may unroll its loop. Else it decides the phis up to where its arms meet. */
static void spread_over_branch(Spread *spread, LLVMValueRef branch)
{
    LLVMBasicBlockRef origin = LLVMGetInstructionParent(branch);
    BridgeFlow *flow = flow_around(spread, origin);
    BridgeLoop *loop = bridge_flow_loop(flow, origin);
    if (loop && leaves(loop, branch)) {
        add_phis(spread, bridge_loop_header(loop));
        return;
    }
    ValueList branches = {0};
    VECTOR_PUSH(&spread->arena, &branches, branch);
    for (size_t at = 0; at < branches.count; at++) {
        for (unsigned i = 0; i < LLVMGetNumSuccessors(branches.items[at]); i++) {
            LLVMBasicBlockRef block = LLVMGetSuccessor(branches.items[at], i);
            bool joins = bridge_flow_post_dominates(flow, block, origin);
            if (!heads_loop(spread, block) &&
                (joins || !at || !lies_in_one_arm(flow, branch, block)))
                add_phis(spread, block);
            if (joins || map_get(&spread->decided, map_key(block)) != NO_INDEX)
                continue;
            map_put(&spread->arena, &spread->decided, map_key(block), 0);
            VECTOR_PUSH(&spread->arena, &branches, LLVMGetBasicBlockTerminator(block));
        }
    }
}

static void spread_over_store(Spread *spread, LLVMValueRef store)
{
    ValueList cells;
    spread->at_risk |=
        !cells_find(&spread->arena, &spread->written, LLVMGetOperand(store, 1), &cells);
    for (size_t i = 0; i < cells.count; i++)
        if (LLVMIsALoadInst(cells.items[i]))
            add(spread, cells.items[i]);
}

/* A known index may pick a literal from a table. */
static void spread_over_address(Spread *spread, LLVMValueRef address)
{
    FOR_EACH_USE (use, address) {
        if (LLVMIsAGetElementPtrInst(LLVMGetUser(use)))
            spread_over_address(spread, LLVMGetUser(use));
        else if (LLVMIsALoadInst(LLVMGetUser(use)))
            add_if_constant(spread, LLVMGetUser(use));
    }
}

static void spread_to(Spread *spread, LLVMValueRef user, LLVMValueRef value)
{
    LLVMValueRef callee = is_call(user) ? folding_callee(user) : NULL;
    if (callee) {
        for (unsigned i = 0; i < LLVMCountParams(callee); i++)
            if (LLVMGetOperand(user, i) == value)
                add(spread, LLVMGetParam(callee, i));
    } else if (LLVMIsAReturnInst(user)) {
        FOR_EACH_USE (use, function_of(user))
            if (is_call(LLVMGetUser(use)))
                add(spread, LLVMGetUser(use));
    } else if (LLVMIsABranchInst(user) || LLVMIsASwitchInst(user)) {
        spread_over_branch(spread, user);
    } else if (LLVMIsAStoreInst(user)) {
        if (LLVMGetOperand(user, 0) == value && !LLVMGetVolatile(user))
            spread_over_store(spread, user);
    } else if (LLVMIsAGetElementPtrInst(user)) {
        spread_over_address(spread, user);
    } else if (LLVMIsAPHINode(user) && is_floating(user)) {
        add(spread, user); /* peeling its loop is enough */
    } else {
        add_if_constant(spread, user);
    }
}

bool observable_as_constants(const LLVMValueRef *values, size_t count)
{
    Spread spread = {0};
    for (size_t i = 0; i < count; i++)
        if (values[i])
            add(&spread, values[i]);
    while (spread.pending.count && !spread.at_risk) {
        LLVMValueRef value = spread.pending.items[--spread.pending.count];
        FOR_EACH_USE (use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            const char *intrinsic = intrinsic_name(user);
            spread.at_risk |= (intrinsic && strstr(intrinsic, "llvm.is.constant")) ||
                              (is_call(user) && may_round_otherwise(&spread, user));
            spread_to(&spread, user, value);
        }
    }
    for (size_t i = 0; i < spread.flows.count; i++)
        bridge_flow_destroy(spread.flows.items[i]);
    arena_release(&spread.arena);
    return spread.at_risk;
}
