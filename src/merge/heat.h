/* What it would cost to add one instruction to each block of each function, in bytes of code that a
 * merge must save to make up for it. */
#ifndef TAILOR_MERGE_HEAT_H
#define TAILOR_MERGE_HEAT_H

#include "cost/cost.h"
#include "merge/body.h"

/* Of one function. It stays valid while the function only gains blocks. */
typedef struct {
    Map blocks;      /* to a place in `weights` */
    double *weights; /* bytes for each unit of cost added to every execution of the block */
} Heat;

/* One for each of the estimate's functions, in `arena`. */
Heat *heat_find(Arena *arena, const CostEstimate *estimate);
/* One weight for each step. The first is that of entering the function. */
double *heat_of_steps(Arena *arena, const Heat *heat, const Body *body);
/* Makes `kept` carry the executions of `other` too. The two bodies must be identical. */
void heat_add(Heat *kept, const Body *kept_body, const Heat *other, const Body *other_body);

#endif
