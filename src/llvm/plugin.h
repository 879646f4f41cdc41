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

/* The host's code generator options, by the names that -mllvm takes. What is set holds for the
 * whole process until the host builds its next pipeline, as it does for each ThinLTO module. */
bool bridge_option_exists(const char *name);
bool bridge_option_was_given(const char *name);
/* A NULL value restores the default. */
void bridge_option_set(const char *name, const char *value);

/* The callbacks. */

/* Before a compile step's pipeline. Returning true skips its optional passes. */
bool plugin_start_compile(LLVMModuleRef module);
/* After them, unless they were skipped. */
void plugin_finish_compile(LLVMModuleRef module);

/* What lives from the start of a link to its end. */
typedef struct PluginLink PluginLink;

PluginLink *plugin_link_create(void);
void plugin_link_destroy(PluginLink *link);
/* Before and after the full LTO pipeline. */
void plugin_start_link(PluginLink *link, LLVMModuleRef module);
void plugin_finish_link(PluginLink *link, LLVMModuleRef module);

/* Before a ThinLTO module is simplified. The caller must then skip the optional passes. */
void plugin_link_part(LLVMModuleRef module);

/* The passes that opt can name, as `NAME<PARAMETERS>`. Returns NULL past the last. */
const char *plugin_pass_name(unsigned pass);
void plugin_run_pass(LLVMModuleRef module, unsigned pass, const char *parameters);

LLVM_C_EXTERN_C_END

#endif
