/* What one execution of each block of a routine costs. */
#ifndef TAILOR_COST_PRICE_H
#define TAILOR_COST_PRICE_H

#include "cost/program.h"

/* The plain sum of the target's costs, of the kind that the settings name. */
double *price_by_target(const Program *program, const Routine *routine);

#endif
