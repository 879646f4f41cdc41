/* Bridge: edits of comparisons, and of the branches and selects that test them. */
#ifndef TAILOR_LLVM_CONDITIONS_H
#define TAILOR_LLVM_CONDITIONS_H

#include <llvm-c/Core.h>

LLVM_C_EXTERN_C_BEGIN

/* Takes an LLVMIntPredicate or an LLVMRealPredicate, as fits the comparison. */
void bridge_set_predicate(LLVMValueRef comparison, unsigned predicate);
/* Exchanges the two weights of a branch or select, if it has any. */
void bridge_swap_weights(LLVMValueRef instruction);

LLVM_C_EXTERN_C_END

#endif
