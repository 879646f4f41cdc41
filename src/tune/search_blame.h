/* Which choices may have caused variants to be rejected. */
#ifndef TAILOR_TUNE_SEARCH_BLAME_H
#define TAILOR_TUNE_SEARCH_BLAME_H

#include "tune/random.h"
#include "tune/search_space.h"

typedef struct {
    CombinationList suspects; /* one choice of each list is at fault */
    CombinationList clashes;  /* each choice has worked elsewhere, but not all of them together */
} Blame;

/* `worked` tells for each choice whether a variant that was not rejected has it. */
Blame blame_assign(Arena *arena, CombinationList rejected, const bool *worked);

/* The chance that a combination is free of the known faults. */
double blame_chance_to_work(const Blame *blame, IndexList combination);

/* Makes the costs of some suspects infinite, at least one for each rejection. */
void blame_rule_out(const Blame *blame, Random *random, double *costs);

#endif
