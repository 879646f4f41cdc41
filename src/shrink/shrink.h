/* Makes an optimized module smaller, by each lever in turn. */
#ifndef TAILOR_SHRINK_SHRINK_H
#define TAILOR_SHRINK_SHRINK_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

bool shrink_module(LLVMModuleRef module, const Options *options, Report *report, Error *error);

#endif
