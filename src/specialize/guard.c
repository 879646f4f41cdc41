/* The generic region stays as it was and is entered only from the top, so it optimizes as it would
 * have without us. A copy runs only when the frozen values have exactly its constants' bits, so no
 * profile can change what the program computes.
 */
#include "specialize/guard.h"

#include "specialize/substitute.h"

enum {
    WEIGHT_SCALE = 1000,
};

static LLVMBuilderRef builder_before_region(const Candidate *candidate)
{
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(candidate_guard_block(candidate));
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(jump)));
    LLVMPositionBuilderBefore(builder, jump);
    return builder;
}

LLVMValueRef *guard_hold_values(Arena *arena, const Candidate *candidate)
{
    LLVMValueRef *held = ARENA_NEW(arena, LLVMValueRef, MAX_SITE_OPERANDS);
    LLVMBuilderRef builder = builder_before_region(candidate);
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        if (candidate->variants.items[0].constants[i])
            held[i] = LLVMBuildFreeze(builder, candidate->annotated->values[i], "");
    LLVMDisposeBuilder(builder);
    return held;
}

static LLVMValueRef as_bits(LLVMBuilderRef builder, LLVMValueRef value)
{
    LLVMTypeKind kind = type_kind_of(value);
    if (kind != LLVMFloatTypeKind && kind != LLVMDoubleTypeKind)
        return value;
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(value));
    return LLVMBuildBitCast(builder, value,
                            LLVMIntTypeInContext(context, kind == LLVMFloatTypeKind ? 32 : 64), "");
}

static LLVMValueRef build_test(const Candidate *candidate, const Variant *variant,
                               const LLVMValueRef *held)
{
    LLVMBuilderRef builder = builder_before_region(candidate);
    LLVMValueRef all = NULL;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        if (!held[i])
            continue;
        LLVMValueRef equal = LLVMBuildICmp(builder, LLVMIntEQ, as_bits(builder, held[i]),
                                           as_bits(builder, variant->constants[i]), "");
        all = all ? LLVMBuildAnd(builder, all, equal, "") : equal;
    }
    LLVMDisposeBuilder(builder);
    return all;
}

void guard_apply(const Candidate *candidate, const LLVMValueRef *held)
{
    Arena arena = {0};
    LLVMValueRef values[MAX_SITE_OPERANDS] = {0};
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        values[i] = held[i] ? LLVMGetOperand(held[i], 0) : NULL;
    AnnotatedSite annotated = *candidate->annotated;
    annotated.values = values;
    Candidate current = *candidate;
    current.annotated = &annotated;
    current.region.items = arena_copy(&arena, candidate->region.items, candidate->region.count,
                                      sizeof(LLVMBasicBlockRef));

    double left = 1 + GENERIC_SHARE;
    for (size_t i = 0; i < current.variants.count; i++) {
        const Variant *variant = &current.variants.items[i];
        BridgeRegion region = substitute_region(&arena, &current, variant);
        LLVMValueRef branch = bridge_region_version(&region, build_test(&current, variant, held));
        left = MAX(left - variant->share, GENERIC_SHARE);
        bridge_set_branch_weights(branch, (uint32_t)(variant->share * WEIGHT_SCALE),
                                  (uint32_t)(left * WEIGHT_SCALE));
        /* Leaves an empty block behind the guard, for the next one. */
        current.region.items[0] =
            bridge_split_before(LLVMGetFirstInstruction(current.region.items[0]));
    }
    arena_release(&arena);
}
