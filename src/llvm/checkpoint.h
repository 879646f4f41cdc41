/* Bridge: saving a module, putting it back, and asking the verifier what is wrong. */
#ifndef TAILOR_LLVM_CHECKPOINT_H
#define TAILOR_LLVM_CHECKPOINT_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

LLVM_C_EXTERN_C_BEGIN

/* Holds the module as bitcode, a small part of its size in memory. */
typedef struct BridgeCheckpoint BridgeCheckpoint;

BridgeCheckpoint *bridge_checkpoint_create(LLVMModuleRef module);
void bridge_checkpoint_destroy(BridgeCheckpoint *checkpoint);
/* Replaces all that the module holds, valid or not. Of the references into it, only that to the
 * module itself stays good. Returns false, and changes nothing, if the bitcode cannot be read. */
bool bridge_checkpoint_restore(BridgeCheckpoint *checkpoint);
/* While muted, the module's context drops its remarks and other diagnostics. */
void bridge_checkpoint_mute(BridgeCheckpoint *checkpoint, bool is_muted);

/* The same as restoring, from any bitcode for this target. */
bool bridge_module_replace(LLVMModuleRef module, const char *bytes, size_t size);
/* Leaves only the module's flags, which say what its object promises to the linker. */
void bridge_module_empty(LLVMModuleRef subject);

/* The verifier's first complaint, for LLVMDisposeMessage, or NULL if it has none. Broken debug
 * information counts. */
char *bridge_module_fault(LLVMModuleRef module);
char *bridge_function_fault(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
