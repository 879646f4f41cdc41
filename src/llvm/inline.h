/* Bridge: inlining one call. */
#ifndef TAILOR_LLVM_INLINE_H
#define TAILOR_LLVM_INLINE_H

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Whether it is a plain call within one section, which LLVM's own inliner would take if that cost
 * nothing. The callee must be a definition. */
bool bridge_may_inline(LLVMTargetMachineRef machine, LLVMValueRef call);
/* Leaves the callee as it is. Returns false, and changes nothing, if the two cannot be joined. */
bool bridge_inline_call(LLVMValueRef call);

LLVM_C_EXTERN_C_END

#endif
