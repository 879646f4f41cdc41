/* What merging must do before LLVM inlines, since inlining hides what functions have in common. */
#ifndef TAILOR_PIPELINE_EARLY_MERGE_H
#define TAILOR_PIPELINE_EARLY_MERGE_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

/* For a whole program that is yet to be optimized. Changes only code that is compiled for size. */
bool early_merge_module(LLVMModuleRef module, const Options *options, Report *report, Error *error);
bool early_merge_has_work(LLVMModuleRef module, const Options *options, const Report *report);

#endif
