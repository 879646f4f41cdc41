/* Compiles what a profile calls cold for size. */
#ifndef TAILOR_PIPELINE_COLD_H
#define TAILOR_PIPELINE_COLD_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Core.h>

/* Takes the place of stock_passes_catch_up in a module that has just been given a profile. */
bool cold_catch_up(LLVMModuleRef module, const Options *options, StringList deferred,
                   const Report *report, Error *error);

#endif
