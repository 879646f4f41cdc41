/* Turns a module into its training form, which records block counts and the values at sites. */
#ifndef TAILOR_PROFILE_INSTRUMENT_H
#define TAILOR_PROFILE_INSTRUMENT_H

#include "support/error.h"

#include <llvm-c/TargetMachine.h>

/* The result calls lib/tailor/libtailor-profile.a; linking with `-u` and this symbol brings in all
 * of it. */
#define PROFILE_RUNTIME_SYMBOL "tailor_profile_register"

/* The profile fits the module as it is on entry. `profile_folder` may be NULL or empty for the
 * default. A census records every argument of every call, and never samples. Fails for a module
 * that is already instrumented. */
bool instrument_module(LLVMModuleRef module, LLVMTargetMachineRef machine,
                       const char *profile_folder, bool census, Error *error);

#endif
