/* Code that is appended to a module only to be measured. */
#ifndef TAILOR_COST_SCRATCH_H
#define TAILOR_COST_SCRATCH_H

#include <llvm-c/Types.h>

typedef struct {
    LLVMModuleRef module;
    LLVMValueRef last_function;
    LLVMValueRef last_variable;
} Scratch;

Scratch scratch_begin(LLVMModuleRef module);
/* Removes all that has been appended since, with the declarations that optimizing it added.
 * Nothing older may refer to any of that. */
void scratch_discard(const Scratch *scratch);

#endif
