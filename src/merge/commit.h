/* Making a merge that has been measured. */
#ifndef TAILOR_MERGE_COMMIT_H
#define TAILOR_MERGE_COMMIT_H

#include "merge/calls.h"
#include "merge/merger.h"
#include "merge/outcome.h"

/* Builds the shared body for good, and sends the members to it. Every body, plan and usage is out
 * of date afterwards. `aligner` is for the report, and NULL if no alignment was needed. */
void commit_plan(Merger *merger, const Plan *plan, const Outcome *outcome, const char *aligner);

/* The steps of a commit, for one member. First its code goes, and with it its calls to others. */
void commit_clear_member(Merger *merger, uint32_t candidate);
/* Then it becomes a thunk, and perhaps loses its callers. */
void commit_reroute_member(Merger *merger, const Route *route, const MemberOutcome *outcome,
                           ReportMember *entry);
/* Last, it is deleted unless something still needs it. */
void commit_finish_member(Merger *merger, uint32_t candidate, ReportMember *entry);
/* Makes `heir` stand for the members, which must not have been finished yet. */
void commit_inherit(Merger *merger, Candidate *heir, const Outcome *outcome);

/* Ask before any merge. False for one that has been seen to leave the module invalid. */
bool commit_is_admitted(Merger *merger, const Outcome *outcome);

#endif
