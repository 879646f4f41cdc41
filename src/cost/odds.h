/* The default method's first opinion of each branch, before the work on its sides is weighed. */
#ifndef TAILOR_COST_ODDS_H
#define TAILOR_COST_ODDS_H

#include "cost/program.h"
#include "cost/values.h"

/* An edge with odds below this is an error path, or one that the programmer calls unlikely. */
#define ODDS_RARE 0.002

/* The odds of each edge against the likeliest out of the same block. Requires the routine's failing
 * and cold blocks. */
double *odds_read(Arena *arena, const CostSettings *settings, const Routine *routine,
                  Values *values);

#endif
