/* Only what is plain from the steps themselves counts, never a promise such as `noalias` or
 * `!tbaa`, since a shared body may have to drop those. */
#include "merge/dependence.h"

#include "llvm/ir.h"

#include <llvm-c/Target.h>

typedef enum {
    EFFECT_NONE,
    /* May trap, or depend on the floating-point environment. */
    EFFECT_SENSITIVE,
    EFFECT_READ,
    EFFECT_WRITE,
    /* Calls, volatile and atomic accesses, lifetime markers, and whatever is unknown. */
    EFFECT_ANY,
} Effect;

typedef struct {
    Effect effect;
    /* Of a read or write: */
    Operand base;
    int64_t offset;
    int64_t size_bytes;
} Action;

static bool is_integer_or_pointer(LLVMValueRef value)
{
    LLVMTypeRef type = is_vector(value) ? LLVMGetElementType(LLVMTypeOf(value)) : LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMIntegerTypeKind ||
           LLVMGetTypeKind(type) == LLVMPointerTypeKind;
}

static bool is_ordinary_access(const Step *step)
{
    return !LLVMGetVolatile(step->instruction) &&
           LLVMGetOrdering(step->instruction) == LLVMAtomicOrderingNotAtomic &&
           step->operand_count == (uint32_t)LLVMGetNumOperands(step->instruction);
}

static Effect effect_of(const Step *step)
{
    LLVMValueRef instruction = step->instruction;
    if (step->marker_count)
        return EFFECT_ANY;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
        return is_ordinary_access(step) ? EFFECT_READ : EFFECT_ANY;
    case LLVMStore:
        return is_ordinary_access(step) ? EFFECT_WRITE : EFFECT_ANY;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return EFFECT_SENSITIVE;
    case LLVMGetElementPtr:
    case LLVMSelect:
    case LLVMFreeze:
    case LLVMExtractValue:
    case LLVMInsertValue:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector:
        return EFFECT_NONE;
    default:
        if (!LLVMIsABinaryOperator(instruction) && !LLVMIsAUnaryOperator(instruction) &&
            !LLVMIsACastInst(instruction) && !LLVMIsACmpInst(instruction))
            return EFFECT_ANY;
        return is_integer_or_pointer(instruction) &&
                       is_integer_or_pointer(LLVMGetOperand(instruction, 0))
                   ? EFFECT_NONE
                   : EFFECT_SENSITIVE;
    }
}

/* Offsets are kept small, so that no two ranges can meet by wrapping around. */
static void see_through_offset(const Body *body, Action *action)
{
    if (action->base.constant || body->locals.items[action->base.local].kind != LOCAL_RESULT)
        return;
    const Step *address = &body->steps.items[body->locals.items[action->base.local].step];
    if (address->kind != STEP_ADDRESS || address->operand_count != 2)
        return;
    LLVMValueRef offset = address->operands[1].constant;
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(offset));
    if (bits < 32 || bits > 64 || LLVMConstIntGetSExtValue(offset) < INT16_MIN ||
        LLVMConstIntGetSExtValue(offset) > INT16_MAX)
        return;
    action->base = address->operands[0];
    action->offset = LLVMConstIntGetSExtValue(offset);
}

static Action action_of(const Body *body, const Step *step)
{
    Action action = {.effect = effect_of(step)};
    if (action.effect != EFFECT_READ && action.effect != EFFECT_WRITE)
        return action;
    LLVMValueRef value =
        action.effect == EFFECT_READ ? step->instruction : LLVMGetOperand(step->instruction, 0);
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(body->function));
    action.size_bytes = (int64_t)LLVMStoreSizeOfType(layout, LLVMTypeOf(value));
    action.base = step->operands[step->operand_count - 1];
    see_through_offset(body, &action);
    return action;
}

static bool may_overlap(const Action *a, const Action *b)
{
    return a->base.constant != b->base.constant || a->base.local != b->base.local ||
           (a->offset < b->offset + b->size_bytes && b->offset < a->offset + a->size_bytes);
}

static bool conflict(const Action *a, const Action *b)
{
    Effect weaker = MIN(a->effect, b->effect);
    Effect stronger = MAX(a->effect, b->effect);
    if (weaker == EFFECT_NONE || stronger < EFFECT_WRITE)
        return false;
    return stronger == EFFECT_ANY || weaker == EFFECT_SENSITIVE || may_overlap(a, b);
}

static bool uses_result(const Step *user, const Step *step)
{
    for (uint32_t i = 0; step->result != NO_INDEX && i < user->operand_count; i++)
        if (user->operands[i].local == step->result)
            return true;
    return false;
}

void dependence_find(const Body *body, uint32_t first, uint32_t count, uint64_t *follows)
{
    const Step *steps = body->steps.items + first;
    Action actions[DEPENDENCE_MAX_STEPS];
    for (uint32_t i = 0; i < count; i++) {
        actions[i] = action_of(body, &steps[i]);
        follows[i] = 0;
        for (uint32_t j = i; j-- > 0;)
            if (!(follows[i] >> j & 1U) &&
                (uses_result(&steps[i], &steps[j]) || conflict(&actions[i], &actions[j])))
                follows[i] |= follows[j] | (uint64_t)1 << j;
    }
}
