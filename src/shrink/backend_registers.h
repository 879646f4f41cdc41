/* Makes LLVM's interprocedural register allocation (IPRA) safe for a module, and worth having. */
#ifndef TAILOR_SHRINK_BACKEND_REGISTERS_H
#define TAILOR_SHRINK_BACKEND_REGISTERS_H

#include "shrink/shrinker.h"

/* Whether all of the module's code would still be generated. */
bool backend_allows_ipra(const Shrinker *shrinker);
/* The functions whose callers may rely on the registers that they happen to leave alone. */
ValueList backend_find_transparent(const Shrinker *shrinker, Arena *arena);
/* Hides all others from IPRA, and returns those whose `nobuiltin` must go to undo that. Code
 * generation also needs backend_keep_callee_saves. */
ValueList backend_hide_others(LLVMModuleRef module, Arena *arena, ValueList transparent);
/* Keeps IPRA from excusing a function from saving registers. */
void backend_keep_callee_saves(LLVMModuleRef module);

#endif
