/* How often each block ran in training, from its function's entry count and branch weights. */
#ifndef TAILOR_PROFILE_BLOCK_COUNTS_H
#define TAILOR_PROFILE_BLOCK_COUNTS_H

#include "llvm/flow.h"

/* Weights are rounded, so no count is exactly zero. Those below this stand for it. */
#define NEVER_RAN 0.5
/* Safe to convert to an integer. */
#define HIGHEST_COUNT 0x1p62

/* Valid until the function's control flow changes. */
typedef struct {
    BridgeFlow *flow;
    double entries;
} BlockCounts;

/* Returns false, with nothing to destroy, for a function without a profile. */
bool block_counts_create(BlockCounts *counts, LLVMValueRef function);
void block_counts_destroy(BlockCounts *counts);
double block_count(const BlockCounts *counts, LLVMBasicBlockRef block);
/* Whether the innermost loop around it never ran. */
bool block_is_in_untrained_loop(const BlockCounts *counts, LLVMBasicBlockRef block);

#endif
