/* The two things that a module can do with a profile: record one, and take one in. */
#ifndef TAILOR_PIPELINE_PROFILING_H
#define TAILOR_PIPELINE_PROFILING_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

/* Both prepare the module in the same way first, and require its exclusions to be marked. They
 * leave a module that has been through either as it is, with a warning. */

bool profiling_instrument(LLVMModuleRef module, const Options *options, Report *report,
                          Error *error);
/* Fails if `options->profile_path` holds no profile. Records that do not fit cause one warning. */
bool profiling_attach(LLVMModuleRef module, const Options *options, Report *report, Error *error);
/* For the end of a link. Does nothing unless a profile is used and some code is for speed. */
void profiling_tune_for_speed(LLVMModuleRef module, Options *options);

#endif
