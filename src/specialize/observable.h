/* Whether the program could tell that values have become constants. */
#ifndef TAILOR_SPECIALIZE_OBSERVABLE_H
#define TAILOR_SPECIALIZE_OBSERVABLE_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

/* For arguments and instructions that would all be constant together. NULL entries are skipped. */
bool observable_as_constants(const LLVMValueRef *values, size_t count);

#endif
