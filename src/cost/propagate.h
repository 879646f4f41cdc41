/* From the weights of a graph's edges to the frequencies of its nodes, with the entry at 1.
 *
 * A weight is a branch's probability, or the calls that one entry to a function makes.
 */
#ifndef TAILOR_COST_PROPAGATE_H
#define TAILOR_COST_PROPAGATE_H

#include "cost/graph.h"

/* Products of a few saturated figures, and sums of those, are still finite. */
static inline double saturate(double figure)
{
    return MIN(figure, 1e60);
}

/* Wu and Larus's propagation. No loop multiplies its entries by more than `most_trips`. */
double *propagate_cycles(Arena *arena, const Graph *graph, const double *weights,
                         double most_trips);
/* Back edges carry nothing. Instead, what enters an outermost loop is multiplied once, by as much
 * as they would have brought back, but by no more than `most_trips`. */
double *propagate_components(Arena *arena, const Graph *graph, const double *weights,
                             double most_trips);
/* Back edges carry nothing, and each node is then multiplied by one more than its depth. */
double *propagate_nesting(Arena *arena, const Graph *graph, const double *weights);

#endif
