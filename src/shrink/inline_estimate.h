/* A guess at what inlining saves, to choose what is worth measuring. */
#ifndef TAILOR_SHRINK_INLINE_ESTIMATE_H
#define TAILOR_SHRINK_INLINE_ESTIMATE_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stdint.h>

bool inline_estimate_is_leaf(LLVMValueRef function);
/* How many direct calls the module makes to it. */
uint32_t inline_estimate_calls(LLVMValueRef function);
/* The bytes by which the body exceeds a call of it. */
int64_t inline_estimate_excess(LLVMValueRef callee);
/* In bytes, for so many calls; negative for a loss. */
int64_t inline_estimate_saving(LLVMValueRef callee, uint32_t calls, bool frees_callee);
/* What a trial with that estimate gains on average, given that a loss is not kept. */
double inline_estimate_expected(int64_t saving);

#endif
