/* Bridge: a variant of LLVM's standard pipelines, for single functions. */
#ifndef TAILOR_LLVM_LEAN_H
#define TAILOR_LLVM_LEAN_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

typedef enum {
    BRIDGE_PASS_PRE,     /* GVN's elimination of partial redundancies */
    BRIDGE_PASS_INDVARS, /* the rewriting of induction variables */
} BridgeOptionalPass;

/* From now on the pipelines, lld's included, do without the pass for this function. */
void bridge_leave_out(LLVMValueRef function, BridgeOptionalPass pass);

LLVM_C_EXTERN_C_END

#endif
