/* The default method. */
#ifndef TAILOR_COST_MODEL_H
#define TAILOR_COST_MODEL_H

#include "cost/program.h"

/* Finds every routine's prices and calls, and the probabilities and frequencies of those that are
 * not measured. */
void model_estimate(Program *program);

#endif
