/* The paths that end a run with an error, or throw. */
#ifndef TAILOR_COST_FAILURES_H
#define TAILOR_COST_FAILURES_H

#include "cost/program.h"

/* Sets every routine's `fails` and `never_returns`. */
void failures_find(Program *program);

#endif
