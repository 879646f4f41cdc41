/* The stack that Tailor has added to a function. All levers together keep to one limit. */
#ifndef TAILOR_SHRINK_STACK_H
#define TAILOR_SHRINK_STACK_H

#include "pipeline/options.h"

#include <llvm-c/Types.h>

int64_t stack_limit(const Options *options, bool is_recursive);
/* It is kept with the function, as metadata, until stack_forget. */
int64_t stack_added(LLVMValueRef function);
/* Raises it to `bytes`, and never lowers it. */
void stack_note(LLVMValueRef function, int64_t bytes);
void stack_forget(LLVMModuleRef module);
bool stack_may_grow(const Options *options, LLVMValueRef function, bool is_recursive,
                    int64_t bytes);

#endif
