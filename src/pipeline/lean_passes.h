/* Spares code that is compiled with -Oz those of LLVM's passes that make it larger. */
#ifndef TAILOR_PIPELINE_LEAN_PASSES_H
#define TAILOR_PIPELINE_LEAN_PASSES_H

#include "pipeline/options.h"

#include <llvm-c/Types.h>

/* Call it before the standard pipelines run. */
void lean_passes_choose(LLVMModuleRef module, const Options *options);

#endif
