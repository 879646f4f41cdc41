/* What the linker's identical code folding would save without us. */
#ifndef TAILOR_MERGE_FOLD_H
#define TAILOR_MERGE_FOLD_H

#include "merge/merger.h"

/* Groups the open candidates by machine hash. Merges made afterwards leave it usable. */
void fold_index(Merger *merger);
/* The bytes that would leave the linked program with each of these measured candidates: none for
 * one that the linker folds into an earlier one, or into a function that stays. */
void fold_net_bytes(Merger *merger, const uint32_t *candidates, size_t count, uint64_t *bytes);

#endif
