/* Carrying constants down the call chain. */
#ifndef TAILOR_SPECIALIZE_CLONES_H
#define TAILOR_SPECIALIZE_CLONES_H

#include "specialize/specializer.h"

/* Whether an argument is the kind of constant that a clone is made for. */
bool clones_take_constant(LLVMValueRef value);
/* The clone for a call's constant arguments, added untried if it is new; NO_INDEX if none of them
 * folds anything. */
uint32_t clones_find(Specializer *specializer, LLVMValueRef instruction);
/* Replaces the clone's parameters in `copy`, which is a copy of its function. */
void clones_substitute(const Clone *clone, LLVMValueRef copy);
/* Folds what the constants in a function have made constant, and leaves its blocks alone. */
void clones_fold(const Specializer *specializer, LLVMValueRef function);
/* Sends each call in the module that matches a wanted clone to it. */
void clones_make(Specializer *specializer);

#endif
