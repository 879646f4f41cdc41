/* Bridge: joining modules whose symbols ThinLTO has resolved, and its cache folder. */
#ifndef TAILOR_LLVM_THIN_H
#define TAILOR_LLVM_THIN_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgeMover BridgeMover;

/* Unlike a linker, a mover resolves nothing: a definition arrives unless the name has one. A symbol
 * keeps only the promises that all modules make of it, and named sections keep their order once
 * the mover is destroyed. */
BridgeMover *bridge_mover_create(LLVMModuleRef destination);
void bridge_mover_destroy(BridgeMover *mover);
/* Destroys `source`. Returns NULL, or the cause of a failure for LLVMDisposeMessage. */
char *bridge_mover_add(BridgeMover *mover, LLVMModuleRef source);

typedef void BridgeFlagVisitor(const char *name, const char *value, void *state);
/* Leaves out the lists that joining appends, and the zeros that mean the same as no flag. */
void bridge_module_visit_flags(LLVMModuleRef module, BridgeFlagVisitor *visit, void *state);
/* Equal for two definitions whose sections get the same flags, retention aside. */
unsigned bridge_section_traits(LLVMValueRef object);
/* Whether a part of it goes through full LTO, as for control-flow integrity. */
bool bridge_module_is_split(LLVMModuleRef module);
/* Has the modules that the context reads from now on share their debug types. */
void bridge_share_debug_types(LLVMContextRef context);

/* Removes old entries as lld's --thinlto-cache-policy says. An invalid policy removes none. */
void bridge_prune_cache(const char *folder, const char *policy);

LLVM_C_EXTERN_C_END

#endif
