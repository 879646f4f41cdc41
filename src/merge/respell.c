#include "merge/respell.h"

#include "llvm/conditions.h"
#include "llvm/ir.h"

/* A real predicate has a bit for each outcome that makes it true. */
enum {
    REAL_GREATER = LLVMRealOGT,
    REAL_LESS = LLVMRealOLT,
    REAL_ANY = LLVMRealPredicateTrue,
};

static const struct {
    unsigned commuted;
    unsigned inverse;
} INTEGER_PREDICATES[] = {
    [LLVMIntEQ] = {LLVMIntEQ, LLVMIntNE},    [LLVMIntNE] = {LLVMIntNE, LLVMIntEQ},
    [LLVMIntUGT] = {LLVMIntULT, LLVMIntULE}, [LLVMIntUGE] = {LLVMIntULE, LLVMIntULT},
    [LLVMIntULT] = {LLVMIntUGT, LLVMIntUGE}, [LLVMIntULE] = {LLVMIntUGE, LLVMIntUGT},
    [LLVMIntSGT] = {LLVMIntSLT, LLVMIntSLE}, [LLVMIntSGE] = {LLVMIntSLE, LLVMIntSLT},
    [LLVMIntSLT] = {LLVMIntSGT, LLVMIntSGE}, [LLVMIntSLE] = {LLVMIntSGE, LLVMIntSGT},
};

/* A step with a fixed operand has that operand in its shape, and keeps its spelling. */
static Spelling spelling_of(const Step *step)
{
    switch (LLVMGetInstructionOpcode(step->instruction)) {
    case LLVMAdd:
    case LLVMMul:
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMFAdd:
    case LLVMFMul:
        return step->operand_count == 2 ? SPELLING_COMMUTATIVE : SPELLING_FIXED;
    case LLVMICmp:
    case LLVMFCmp:
        return step->operand_count == 2 ? SPELLING_COMPARISON : SPELLING_FIXED;
    case LLVMBr:
        return step->operand_count == 1 ? SPELLING_CHOICE : SPELLING_FIXED;
    case LLVMSelect:
        return step->operand_count == 3 ? SPELLING_CHOICE : SPELLING_FIXED;
    default:
        return SPELLING_FIXED;
    }
}

static unsigned commuted(const Step *step, unsigned predicate)
{
    if (LLVMIsAICmpInst(step->instruction))
        return INTEGER_PREDICATES[predicate].commuted;
    bool is_symmetric = !(predicate & REAL_GREATER) == !(predicate & REAL_LESS);
    return is_symmetric ? predicate : predicate ^ (REAL_GREATER | REAL_LESS);
}

static unsigned inverse(const Step *step, unsigned predicate)
{
    return LLVMIsAICmpInst(step->instruction) ? INTEGER_PREDICATES[predicate].inverse
                                              : predicate ^ (unsigned)REAL_ANY;
}

static uint32_t shape_with(KeyTable *keys, const Step *step, unsigned predicate)
{
    uint64_t words[] = {LLVMGetInstructionOpcode(step->instruction), predicate,
                        map_key(LLVMTypeOf(LLVMGetOperand(step->instruction, 0)))};
    return key_finish(keys, &(Key){.words = {words, COUNT_OF(words), COUNT_OF(words)}});
}

static void set_predicate(KeyTable *keys, Step *step, unsigned predicate)
{
    step->predicate = (uint8_t)predicate;
    step->shape = shape_with(keys, step, predicate);
}

void respell_classify(KeyTable *keys, Step *step)
{
    step->spelling = (uint8_t)spelling_of(step);
    if (step->spelling != SPELLING_COMPARISON)
        return;
    unsigned own = (unsigned)bridge_instruction_state(step->instruction);
    unsigned opposite = inverse(step, own);
    unsigned least = MIN(own, opposite);
    least = MIN(least, commuted(step, own));
    least = MIN(least, commuted(step, opposite));
    set_predicate(keys, step, own);
    step->kin = shape_with(keys, step, least);
}

/* The old array may belong to another body. */
static Operand *own_operands(Arena *arena, Step *step)
{
    step->operands = arena_copy(arena, step->operands, step->operand_count, sizeof(Operand));
    return step->operands;
}

static void exchange_last_operands(Arena *arena, Step *step)
{
    Operand *pair = own_operands(arena, step) + step->operand_count - 2;
    Operand first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
    pair[1].position = pair[0].position;
    pair[0].position = first.position;
}

void respell_commute(Arena *arena, KeyTable *keys, Step *step)
{
    exchange_last_operands(arena, step);
    if (step->spelling == SPELLING_COMPARISON)
        set_predicate(keys, step, commuted(step, step->predicate));
}

/* LLVM writes `x >= 5` as `x > 4`, so that is what the other members will have. */
static unsigned make_strict(Arena *arena, Step *step, unsigned predicate)
{
    LLVMValueRef bound = step->operands[1].constant;
    bool is_lower = predicate == LLVMIntUGE || predicate == LLVMIntSGE;
    bool is_upper = predicate == LLVMIntULE || predicate == LLVMIntSLE;
    if ((!is_lower && !is_upper) || !bound || !LLVMIsAConstantInt(bound) || is_vector(bound) ||
        LLVMGetIntTypeWidth(LLVMTypeOf(bound)) > 64)
        return predicate;
    uint64_t mask = UINT64_MAX >> (64 - LLVMGetIntTypeWidth(LLVMTypeOf(bound)));
    uint64_t highest = predicate == LLVMIntSGE || predicate == LLVMIntSLE ? mask >> 1U : mask;
    uint64_t value = LLVMConstIntGetZExtValue(bound);
    if (value == (is_upper ? highest : (highest + 1) & mask))
        return predicate;
    own_operands(arena, step)[1].constant =
        LLVMConstInt(LLVMTypeOf(bound), (is_upper ? value + 1 : value - 1) & mask, false);
    return commuted(step, inverse(step, predicate));
}

void respell_invert(Arena *arena, KeyTable *keys, Step *step)
{
    step->is_inverted = true;
    set_predicate(keys, step, make_strict(arena, step, inverse(step, step->predicate)));
}

void respell_flip(Arena *arena, Step *step)
{
    step->is_inverted = true;
    if (!step->ends_block) {
        exchange_last_operands(arena, step);
        return;
    }
    Edge edges[] = {step->edges[1], step->edges[0]};
    step->edges = arena_copy(arena, edges, COUNT_OF(edges), sizeof(Edge));
}

void respell_copy(LLVMValueRef copy, const Step *step)
{
    if (step->spelling == SPELLING_COMPARISON)
        bridge_set_predicate(copy, step->predicate);
    if (step->spelling == SPELLING_CHOICE && step->is_inverted)
        bridge_swap_weights(copy);
}
