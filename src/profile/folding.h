/* Which uses of a value would fold, or get cheaper, if the value were a constant. */
#ifndef TAILOR_PROFILE_FOLDING_H
#define TAILOR_PROFILE_FOLDING_H

#include "support/map.h"
#include "llvm/walk.h"

/* For each defined function, a bit for each of its first 32 parameters that folds something. */
typedef struct {
    Map masks;
} FoldingParameters;

typedef struct {
    LLVMValueRef user;
    uint32_t worth; /* of one execution, roughly in instructions */
} FoldingUse;

typedef VECTOR(FoldingUse) FoldingUseList;

FoldingParameters folding_find_parameters(Arena *arena, LLVMModuleRef module);
uint32_t folding_mask(const FoldingParameters *folding, LLVMValueRef function);
/* The loop bounds, divisors, shifts, branches, copy lengths, callees and folding parameters that an
 * argument or instruction feeds, directly or through a few steps of arithmetic. */
FoldingUseList folding_uses(Arena *arena, const FoldingParameters *folding, LLVMValueRef value);
/* Integers of up to 64 bits, floats, doubles and plain pointers. */
bool folding_can_record(LLVMValueRef value);
/* The defined function that a call is sure to run with these arguments, unless it is excluded. */
LLVMValueRef folding_callee(LLVMValueRef call);
/* What those calls pass for a parameter. */
ValueList folding_arguments(Arena *arena, LLVMValueRef parameter);

#endif
