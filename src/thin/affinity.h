/* What pairs of modules would gain from being optimized together. */
#ifndef TAILOR_THIN_AFFINITY_H
#define TAILOR_THIN_AFFINITY_H

#include "thin/summary.h"

typedef struct {
    uint32_t first; /* places in the list of summaries */
    uint32_t second;
    double instructions; /* a guess at those that they would save */
} Affinity;

typedef VECTOR(Affinity) AffinityList;

/* Pairs with nothing in common are left out. */
AffinityList affinity_find(Arena *arena, const SummaryList *modules);

#endif
