/* The specializer: gives hot code copies for the values that it usually sees. */
#ifndef TAILOR_SPECIALIZE_SPECIALIZE_H
#define TAILOR_SPECIALIZE_SPECIALIZE_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

/* Requires block counts and value annotations, and removes the annotations. Without
 * `options->specialize` it does only that. Fails, leaving the code unchanged, for a bad plan or
 * model, or when this LLVM cannot generate code for the module's target. */
bool specialize_module(LLVMModuleRef module, const Options *options, Report *report, Error *error);

#endif
