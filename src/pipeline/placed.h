/* Placed code: firmware's functions in named sections. A linker script may put them in RAM, to run
 * while flash cannot be read, so they must need nothing that clang's own compile of their file
 * would not. */
#ifndef TAILOR_PIPELINE_PLACED_H
#define TAILOR_PIPELINE_PLACED_H

#include "pipeline/options.h"
#include "report/report.h"

#include <llvm-c/Types.h>

bool placed_is_function(LLVMValueRef function);
/* If so, the compile step must leave the whole file to clang's passes. */
bool placed_is_in_module(LLVMModuleRef module);
/* For the end of those passes: marks the placed functions as finished, and hides from other files
 * what was inferred about them. */
void placed_finish(LLVMModuleRef module);

/* Hides the finished functions from LLVM's passes, for the link. Thaw before generating code. */
bool placed_freeze(LLVMModuleRef module, const Options *options, Error *error);
void placed_thaw(LLVMModuleRef module);
/* With a profile, the code generator may compile what has no counts for size, and so call memcpy.
 * Prevents that by a false count, after which nothing may weigh functions by theirs. */
void placed_keep_warm(LLVMModuleRef module);

/* Warns of functions that have no section of their own, and that -ffunction-sections would put in
 * one of `sections`, which are globs. It is too late to keep them as they are. */
void placed_warn_of_names(LLVMModuleRef module, StringList sections, Report *report);

#endif
