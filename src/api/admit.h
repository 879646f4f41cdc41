/* Refuses the modules on which LLVM would print, exit or crash. */
#ifndef TAILOR_API_ADMIT_H
#define TAILOR_API_ADMIT_H

#include "pipeline/options.h"

#include <llvm-c/TargetMachine.h>

/* Returns the module's machine, for LLVMDisposeTargetMachine, or NULL. */
LLVMTargetMachineRef admit_module(LLVMModuleRef module, const Options *options, Error *error);
/* For the steps that compile on trial. */
bool admit_code_generation(LLVMModuleRef module, Error *error);

#endif
