/* Block counters: LLVM places them, so that its `pgo-instr-use` understands their counts. */
#ifndef TAILOR_PROFILE_COUNTERS_H
#define TAILOR_PROFILE_COUNTERS_H

#include "profile/profile.h"
#include "llvm/walk.h"

#include <llvm-c/TargetMachine.h>

/* Makes the functions count into one array, in their order, and returns it; NULL if LLVM's pass
 * cannot be run. Fills `flow_hash` and the number of `counts` in each function's record. Calls to
 * functions whose names start with `harmless_prefix` are taken to return and to read no counter. */
LLVMValueRef counters_insert(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                             ValueList functions, ProfileFunction *records,
                             const char *harmless_prefix);

#endif
