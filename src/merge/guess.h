/* Rough sizes in bytes, read off x86-64 code compiled at -Oz.
 *
 * They steer alignment and pick the finalists. No merge is made on their word.
 */
#ifndef TAILOR_MERGE_GUESS_H
#define TAILOR_MERGE_GUESS_H

#include "merge/body.h"

enum {
    GUESS_DISPATCH_BYTES = 12, /* test the identifier, branch, jump back, and the moves between */
    GUESS_SELECT_BYTES = 7,    /* test the identifier and move conditionally */
    GUESS_KEEP_BYTES = 8,      /* hold one more value across calls: save, restore, describe */
};

int32_t guess_step_bytes(const Step *step);
/* To put the constant in a register. */
int32_t guess_constant_bytes(LLVMValueRef constant);
/* What a function takes besides its steps: prologue, epilogue and unwind tables. */
int32_t guess_function_bytes(const Body *body);
int32_t guess_thunk_bytes(const Body *body);
/* The function's own bytes and all of its steps. */
int64_t guess_body_bytes(const Body *body);

#endif
