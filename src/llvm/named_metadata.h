/* Bridge: what LLVM-C lacks for a module's named metadata. */
#ifndef TAILOR_LLVM_NAMED_METADATA_H
#define TAILOR_LLVM_NAMED_METADATA_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

/* Does nothing if there is none of that name. */
void bridge_named_metadata_erase(LLVMModuleRef module, const char *name);

LLVM_C_EXTERN_C_END

#endif
