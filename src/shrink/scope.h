/* Which code may be made slower in order to be smaller. */
#ifndef TAILOR_SHRINK_SCOPE_H
#define TAILOR_SHRINK_SCOPE_H

#include "pipeline/options.h"

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Whether the function as a whole is compiled for size, and no profile calls any of it hot. */
bool scope_covers_function(const Options *options, LLVMValueRef function);
/* Stores an answer for each block, in the function's order, and returns whether any is true. */
bool scope_covers_blocks(const Options *options, LLVMValueRef function, bool *covered);

#endif
