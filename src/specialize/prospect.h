/* What a candidate would gain and cost, going by the trials of its variants. */
#ifndef TAILOR_SPECIALIZE_PROSPECT_H
#define TAILOR_SPECIALIZE_PROSPECT_H

#include "specialize/specializer.h"

enum {
    GUARD_WORK = 2, /* compare and branch, for each value */
};

typedef struct {
    double work_percent;   /* of the whole program's work, that the candidate covers */
    double entry_work;     /* of one entry */
    double gain_percent;   /* of the whole program's work, net of guards */
    uint64_t added_bytes;  /* without clones that are wanted already */
    double growth_percent; /* of the whole program's code */
    double local_gain;     /* as a share of the region's own work */
    double miss_cost;      /* what the guards add to the region's work when they all fail */
    double hit_rate;
} Prospect;

Prospect prospect_of(const Specializer *specializer, const Candidate *candidate);
/* The size that growth is judged against. */
double prospect_program_bytes(const Specializer *specializer);

#endif
