/* The default method's first opinion of each branch, before the work on its sides is weighed. */
#ifndef TAILOR_COST_ODDS_H
#define TAILOR_COST_ODDS_H

#include "cost/program.h"
#include "cost/values.h"

/* An edge with odds up to this is an error path, or one that the programmer calls unlikely. */
#define ODDS_RARE 0.01

/* A probability for each edge. Also finds whether the routine always fails, for which its callees
 * should have been seen first. */
double *odds_read(Arena *arena, const Program *program, Routine *routine, Values *values);

#endif
