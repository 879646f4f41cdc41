/* A value that is computed from guarded ones dominates the region and is dominated by them, so it
 * was computed from the very values that the guard sees.
 */
#include "specialize/substitute.h"

enum {
    MAX_DEPTH = 12,
    MAX_OPERANDS = 4,
};

typedef struct {
    Arena *arena;
    Map places; /* of each value looked at */
    ValueList replaced;
    ValueList constants;
} Substitution;

/* In `places`, for a value that does not fold. */
#define VARIABLE (NO_INDEX - 1)

static void note(Substitution *substitution, LLVMValueRef value, LLVMValueRef constant)
{
    map_put(substitution->arena, &substitution->places, map_key(value),
            constant ? (uint32_t)substitution->replaced.count : VARIABLE);
    if (!constant)
        return;
    VECTOR_PUSH(substitution->arena, &substitution->replaced, value);
    VECTOR_PUSH(substitution->arena, &substitution->constants, constant);
}

/* Not a freeze: of an undefined value it may have chosen otherwise than the guard's. Not floating
 * point arithmetic either, which has been done already and might fold to other bits. */
static bool is_arithmetic(LLVMValueRef value)
{
    const char *intrinsic = intrinsic_name(value);
    return type_kind_of(value) == LLVMIntegerTypeKind &&
           (LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAICmpInst(value) ||
            LLVMIsASelectInst(value) ||
            (intrinsic && (strstr(intrinsic, "max.i") || strstr(intrinsic, "min.i"))));
}

static LLVMValueRef fold(Substitution *substitution, LLVMValueRef value, uint32_t depth)
{
    if (LLVMIsConstant(value))
        return value;
    uint32_t place = map_get(&substitution->places, map_key(value));
    if (place != NO_INDEX)
        return place == VARIABLE ? NULL : substitution->constants.items[place];
    if (depth > MAX_DEPTH || !LLVMIsAInstruction(value) || !is_arithmetic(value) ||
        LLVMGetNumOperands(value) > MAX_OPERANDS)
        return NULL;
    LLVMValueRef operands[MAX_OPERANDS];
    bool known = true;
    for (unsigned i = 0; known && i < (unsigned)LLVMGetNumOperands(value); i++)
        known = (operands[i] = fold(substitution, LLVMGetOperand(value, i), depth + 1)) != NULL;
    LLVMValueRef constant = known ? bridge_fold(value, operands) : NULL;
    constant = constant && LLVMIsAConstantInt(constant) ? constant : NULL;
    note(substitution, value, constant);
    return constant;
}

BridgeRegion substitute_region(Arena *arena, const Candidate *candidate, const Variant *variant)
{
    const BlockList *region = &candidate->region;
    Substitution substitution = {.arena = arena};
    for (size_t i = 0; variant && i < MAX_SITE_OPERANDS; i++)
        if (variant->constants[i])
            note(&substitution, candidate->annotated->values[i], variant->constants[i]);
    for (size_t i = 0; variant && i < region->count; i++)
        FOR_EACH_INSTRUCTION (instruction, region->items[i])
            note(&substitution, instruction, NULL);
    for (size_t i = 0; variant && i < region->count; i++)
        FOR_EACH_INSTRUCTION (instruction, region->items[i])
            for (int j = 0; j < LLVMGetNumOperands(instruction); j++)
                fold(&substitution, LLVMGetOperand(instruction, (unsigned)j), 0);
    return (BridgeRegion){region->items, region->count, substitution.replaced.items,
                          substitution.constants.items, substitution.replaced.count};
}
