/* The default method's block frequencies for one function. */
#ifndef TAILOR_COST_SPREAD_H
#define TAILOR_COST_SPREAD_H

#include "cost/program.h"
#include "cost/propagate.h"
#include "cost/trips.h"

/* A sum of prices, callees included. */
typedef struct {
    double all;
    double guessed; /* the part that is done in loops whose trips are guessed */
} Work;

static inline void work_add(Work *sum, double times, Work work)
{
    sum->all = saturate(sum->all + times * work.all);
    sum->guessed = saturate(sum->guessed + times * work.guessed);
}

typedef struct {
    const double *odds; /* of each edge, by the look of its branch */
    const Work *work;   /* of each block */
    const LoopShape *shapes;
    double unknown_trips;
} Evidence;

/* Sets the routine's probabilities, frequencies and sources, and returns the work of one call. */
Work spread_frequencies(Arena *arena, const Evidence *evidence, Routine *routine);

#endif
