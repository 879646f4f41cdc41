/* Merging functions that differ at most in their promises. */
#ifndef TAILOR_MERGE_IDENTICAL_H
#define TAILOR_MERGE_IDENTICAL_H

#include "merge/merger.h"

/* Merges what it can of these open candidates, which have one identity. */
void identical_merge(Merger *merger, const uint32_t *candidates, size_t count);

/* For code that is yet to be optimized, and so has no size to measure: whether the candidate may
 * stand for its twins, or vanish without a thunk. */
bool identical_may_fold(Merger *merger, uint32_t candidate);
/* Deletes `member` in favour of `keeper`. Both may fold, and they have one identity. */
void identical_fold(Merger *merger, uint32_t keeper, uint32_t member);

#endif
