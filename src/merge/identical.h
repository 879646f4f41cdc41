/* Merging functions that differ at most in their promises. */
#ifndef TAILOR_MERGE_IDENTICAL_H
#define TAILOR_MERGE_IDENTICAL_H

#include "merge/merger.h"

/* Merges what it can of these open candidates, which have one identity. */
void identical_merge(Merger *merger, const uint32_t *candidates, size_t count);

#endif
