/* Bridge: working on a context and a module that belong to another program. */
#ifndef TAILOR_LLVM_GUEST_H
#define TAILOR_LLVM_GUEST_H

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgeHostHandler BridgeHostHandler;

/* Takes the context's diagnostic handler away. Route the diagnostics next. */
BridgeHostHandler *bridge_host_handler_take(LLVMContextRef context);
void bridge_host_handler_restore(LLVMContextRef context, BridgeHostHandler *handler);

/* False while function bodies wait in the bitcode. */
bool bridge_module_is_loaded(LLVMModuleRef module);
/* The first processor or feature that the function names and the target lacks, for
 * LLVMDisposeMessage; else NULL. LLVM would complain of it on standard error. */
char *bridge_unknown_processor(LLVMTargetMachineRef machine, LLVMValueRef function);
bool bridge_is_target_intrinsic(LLVMValueRef function);
/* Whether such an intrinsic belongs to the architecture of its module. */
bool bridge_intrinsic_suits_target(LLVMValueRef intrinsic);
bool bridge_collector_exists(const char *name);

LLVM_C_EXTERN_C_END

#endif
