/* The published ways to guess where branches go. Each gives a probability for every edge. */
#ifndef TAILOR_COST_BRANCHES_H
#define TAILOR_COST_BRANCHES_H

#include "cost/body.h"
#include "llvm/flow.h"

double *branches_equal(Arena *arena, const Graph *graph);
/* In proportion to one more than the longest path from the successor, in forward edges. */
double *branches_longest(Arena *arena, const Graph *graph);
/* LLVM's own, which follows branch weights where there are any. */
double *branches_hierarchical(Arena *arena, const Body *body, BridgeFlow *flow);
/* Wu and Larus's heuristics, combined as independent evidence. */
double *branches_fusion(Arena *arena, const Body *body, BridgeFlow *flow);

/* Scales the weights of a node's edges to sum to one. All zero, they become equal. */
void branches_normalize(const Graph *graph, uint32_t node, double *weights);

#endif
