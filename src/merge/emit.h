/* Turning a plan into a function. */
#ifndef TAILOR_MERGE_EMIT_H
#define TAILOR_MERGE_EMIT_H

#include "merge/plan.h"
#include "merge/target.h"

typedef struct {
    LLVMValueRef function;
    LLVMValueRef table; /* NULL if it needs none */
} Shared;

/* Appends the shared body, unnamed and tidied, and leaves the members as they are. With a
 * `debug_suffix` it gets debug information. Returns false if it fails verification; the caller
 * still has to remove it. Requires delivered constants. */
bool emit_shared(const Plan *plan, Rules *rules, const Target *target, const char *debug_suffix,
                 Shared *shared);

#endif
