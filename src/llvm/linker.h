/* Bridge: linking many modules into one. LLVMLinkModules2 scans the whole destination each time. */
#ifndef TAILOR_LLVM_LINKER_H
#define TAILOR_LLVM_LINKER_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgeLinker BridgeLinker;

BridgeLinker *bridge_linker_create(LLVMModuleRef destination);
/* Accepts NULL. */
void bridge_linker_destroy(BridgeLinker *linker);
/* Destroys `source`. The cause of a failure goes to the context's diagnostics. */
bool bridge_linker_add(BridgeLinker *linker, LLVMModuleRef source);

/* Whether it was compiled with -flto, of either kind. */
bool bridge_module_is_for_lto(LLVMModuleRef module);
/* Lets objects for full LTO and for ThinLTO be linked, whose flags would conflict. */
void bridge_module_forget_lto_kind(LLVMModuleRef module);

LLVM_C_EXTERN_C_END

#endif
