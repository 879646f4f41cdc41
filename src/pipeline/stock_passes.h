/* Which of LLVM's own passes Tailor runs, and with what tuning. */
#ifndef TAILOR_PIPELINE_STOCK_PASSES_H
#define TAILOR_PIPELINE_STOCK_PASSES_H

#include "pipeline/options.h"
#include "llvm/passes.h"

#include <llvm-c/TargetMachine.h>

/* A machine for the module's target, for LLVMDisposeTargetMachine; NULL on failure. */
LLVMTargetMachineRef stock_passes_target(LLVMModuleRef module, const Options *options,
                                         Error *error);
/* Takes a pipeline in opt's syntax. */
bool stock_passes_run(LLVMModuleRef module, const Options *options, const char *pipeline,
                      Error *error);

/* The compile step's local clean-up, which hides nothing from the link. */
bool stock_passes_clean_up(LLVMModuleRef module, const Options *options, Error *error);

/* Guards indirect calls with their usual targets, which can then be inlined. */
bool stock_passes_promote_calls(LLVMModuleRef module, const Options *options, Error *error);

/* What clang would have run on each file, now on the whole program. `deferred` holds the levels
 * and tuning of all its objects. */
bool stock_passes_catch_up(LLVMModuleRef module, const Options *options, StringList deferred,
                           Error *error);
/* The same in two steps, between which the module may be changed. */
bool stock_passes_catch_up_half(LLVMModuleRef module, const Options *options, StringList deferred,
                                BridgeHalf half, Error *error);
/* What lld runs next, for a command that stands in for it. */
bool stock_passes_link(LLVMModuleRef module, const Options *options, StringList deferred,
                       Error *error);
/* The same for a ThinLTO module. */
bool stock_passes_link_part(LLVMModuleRef module, const Options *options, StringList deferred,
                            Error *error);

#endif
