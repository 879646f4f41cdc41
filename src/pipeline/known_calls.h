/* The functions of which every call is known, so that their parameters can be given attributes. */
#ifndef TAILOR_PIPELINE_KNOWN_CALLS_H
#define TAILOR_PIPELINE_KNOWN_CALLS_H

#include "support/map.h"
#include "llvm/walk.h"

/* The optimizer and the code generator add uses of such a name, even where it is static. */
bool known_calls_may_gain_users(LLVMValueRef global);
/* Their pointer parameters, callers' first. Each use of such a function is a direct call. */
ValueList known_calls_pointer_parameters(Arena *arena, LLVMModuleRef module);
unsigned known_calls_position(LLVMValueRef parameter);
bool known_calls_has_attribute(LLVMValueRef parameter, const char *name);
void known_calls_add_attribute(LLVMValueRef parameter, const char *name, uint64_t value);

#endif
