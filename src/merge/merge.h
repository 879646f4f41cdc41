/* The merger: makes a module smaller by giving similar functions one body. */
#ifndef TAILOR_MERGE_MERGE_H
#define TAILOR_MERGE_MERGE_H

#include "merge/target.h"
#include "report/report.h"

#include <llvm-c/Types.h>

/* Reads from linkage what it may assume, so `module` may be one file or a whole program.
 * Records its decisions in `report` and as LLVM remarks. Fails, leaving the module unchanged,
 * only when this LLVM cannot generate code for the module's target. */
bool merge_module(LLVMModuleRef module, const Options *options, const Target *target,
                  Report *report, Error *error);

#endif
