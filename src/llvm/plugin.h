/* Bridge: the pass plugin's entry point, which calls back into src/plugin. */
#ifndef TAILOR_LLVM_PLUGIN_H
#define TAILOR_LLVM_PLUGIN_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Each goes to the host's diagnostic handler. An error fails the compile or the link. */
void bridge_diagnose_warning(LLVMModuleRef module, const char *message);
void bridge_diagnose_error(LLVMModuleRef module, const char *message);

/* The callbacks. */

/* Before a compile step's pipeline. Returning true skips its optional passes. */
bool plugin_start_compile(LLVMModuleRef module);
/* Before and after the full LTO pipeline. */
void plugin_start_link(LLVMModuleRef module);
void plugin_finish_link(LLVMModuleRef module);
/* The pass `tailor-merge<PARAMETERS>`. */
void plugin_merge(LLVMModuleRef module, const char *parameters);

LLVM_C_EXTERN_C_END

#endif
