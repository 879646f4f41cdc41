/* Marks the pointer parameters that are always the only way to their object, as `restrict` does. */
#ifndef TAILOR_PIPELINE_UNSHARED_H
#define TAILOR_PIPELINE_UNSHARED_H

#include <llvm-c/Types.h>

/* Finds most once LLVM has inferred which parameters are captured. */
void unshared_mark_parameters(LLVMModuleRef module);

#endif
