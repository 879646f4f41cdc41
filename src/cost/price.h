/* What one execution of each block of a routine costs. */
#ifndef TAILOR_COST_PRICE_H
#define TAILOR_COST_PRICE_H

#include "cost/program.h"
#include "cost/values.h"

/* The plain sum of the target's costs, of the kind that the settings name. */
double *price_by_target(const Program *program, const Routine *routine);
/* Sets the default method's prices, in machine instructions; the essential operations; and which
 * blocks are cold. */
void price_in_instructions(const Program *program, Routine *routine, Values *values,
                           const Amount *parameters);

#endif
