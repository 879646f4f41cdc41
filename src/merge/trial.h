/* Building a plan aside and measuring it. */
#ifndef TAILOR_MERGE_TRIAL_H
#define TAILOR_MERGE_TRIAL_H

#include "merge/merger.h"
#include "merge/outcome.h"
#include "merge/plan.h"

/* Requires delivered constants. Leaves the module as it was; the outcome is in the plan's arena. */
Outcome trial_run(Merger *merger, const Plan *plan);
/* About how many instructions that would compile. */
uint64_t trial_work(const Merger *merger, const Plan *plan);

#endif
