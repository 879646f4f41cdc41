/* A guess at the bytes that a plan saves, good enough to pick the finalists. The charge
 * for run time is taken off. */
#ifndef TAILOR_MERGE_ESTIMATE_H
#define TAILOR_MERGE_ESTIMATE_H

#include "merge/constants.h"

/* Leaves the plan's constants delivered by `policy`. */
int64_t estimate_saving(Plan *plan, const Target *target, Policy policy);
/* The saving under the best policy, by which it leaves the constants delivered. */
int64_t estimate_best_saving(Plan *plan, const Target *target, Policy *policy);
/* What it takes to reach a shared body in place of a member, given the bytes added to one call. */
int64_t estimate_entry_bytes(const Body *body, Usage usage, int64_t call_bytes);
/* Whether merging could save bytes even if it shared none of the function's steps. */
bool estimate_could_pay_alone(const Body *body, Usage usage);

#endif
