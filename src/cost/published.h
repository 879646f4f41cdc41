/* The methods of Garozi and da Silva, "Static analysis for program execution cost estimation". */
#ifndef TAILOR_COST_PUBLISHED_H
#define TAILOR_COST_PUBLISHED_H

#include "cost/program.h"

/* Finds every routine's prices and calls, and the probabilities and frequencies of those that are
 * not measured. */
void published_estimate(Program *program);

#endif
