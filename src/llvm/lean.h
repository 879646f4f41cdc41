/* Bridge: a variant of LLVM's standard pipelines, for single functions. */
#ifndef TAILOR_LLVM_LEAN_H
#define TAILOR_LLVM_LEAN_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

/* From now on they, lld's included, leave two things out for this function: the elimination of
 * partial redundancies, and the rewriting of induction variables. */
void bridge_make_lean(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
