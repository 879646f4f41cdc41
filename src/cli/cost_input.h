/* Reads and links the inputs of `tailor cost`: IR, LTO objects, archives and sources. */
#ifndef TAILOR_CLI_COST_INPUT_H
#define TAILOR_CLI_COST_INPUT_H

#include "cli/cost_profile.h"
#include "cli/diagnostics.h"

/* Returns NULL on failure. The context of `diagnostics` owns the result, and unused members. */
LLVMModuleRef cost_input_read(StringList paths, StringList compiler_flags,
                              const CostProfile *profile, const Diagnostics *diagnostics,
                              Error *error);

#endif
