/* The work on one module of a ThinLTO link, inside lld's thread or a distributed job's clang. */
#ifndef TAILOR_THIN_JOB_H
#define TAILOR_THIN_JOB_H

#include "report/report.h"
#include "support/handoff.h"

#include <llvm-c/Types.h>

/* Saves the module for the summary step, and leaves lld nothing to compile. */
bool thin_survey(LLVMModuleRef module, const Handoff *handoff, Error *error);
/* Replaces the module by its job, if it has one, and optimizes it to the end. */
bool thin_run_job(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error);

#endif
