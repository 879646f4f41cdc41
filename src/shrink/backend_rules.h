/* Which functions the choices for the code generator may touch. */
#ifndef TAILOR_SHRINK_BACKEND_RULES_H
#define TAILOR_SHRINK_BACKEND_RULES_H

#include "shrink/shrinker.h"

bool backend_is_x86_64(const Shrinker *shrinker);
bool backend_has_code(LLVMValueRef function);
/* Whether it is compiled for size, and may be made slower. */
bool backend_may_slow(const Shrinker *shrinker, LLVMValueRef function);
/* Whether the code generator alone decides what the function does with its registers: nobody
 * patches it, hardens it or adds assembly to it, and its convention is a common one. */
bool backend_is_plain(const Shrinker *shrinker, LLVMValueRef function);
/* Whether the code generator will add functions of its own, to harden indirect branches. */
bool backend_needs_thunks(LLVMModuleRef module);
/* Whether the instruction is a call that will be one in the machine code too. */
bool backend_is_real_call(LLVMValueRef instruction);

#endif
