/* Marks the pointer parameters that always point into a caller's variable or a global. */
#ifndef TAILOR_PIPELINE_READABLE_H
#define TAILOR_PIPELINE_READABLE_H

#include <llvm-c/Types.h>

void readable_mark_parameters(LLVMModuleRef module);

#endif
