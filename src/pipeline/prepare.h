/* Brings a module into the form in which it is profiled. */
#ifndef TAILOR_PIPELINE_PREPARE_H
#define TAILOR_PIPELINE_PREPARE_H

#include "pipeline/options.h"

#include <llvm-c/Types.h>

/* Training and use must both run it, and agree on `census`, or no record will match. Afterwards
 * invariant loads are hoisted and every loop has a preheader. */
bool prepare_module(LLVMModuleRef module, const Options *options, bool census, Error *error);

#endif
