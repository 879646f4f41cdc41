/* Deciding which locals of different members share a variable or a stack slot. */
#ifndef TAILOR_MERGE_VARIABLES_H
#define TAILOR_MERGE_VARIABLES_H

#include "merge/plan.h"

/* Requires the plan's entries, exits and parameters. Sets its variables. */
void variables_assign(Plan *plan);

#endif
