/* The weights of calls, by which lld orders the functions of a program that has a profile. */
#ifndef TAILOR_PIPELINE_CALL_WEIGHTS_H
#define TAILOR_PIPELINE_CALL_WEIGHTS_H

#include <llvm-c/Types.h>

/* Drops the lightest weights of a function that has very many callers and callees. */
void call_weights_prune(LLVMModuleRef module);

#endif
