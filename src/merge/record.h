/* Telling the user: entries in the report, and LLVM remarks. */
#ifndef TAILOR_MERGE_RECORD_H
#define TAILOR_MERGE_RECORD_H

#include "merge/merger.h"
#include "merge/outcome.h"
#include "merge/plan.h"

/* Call while the members still exist. `merge` brings kind, name, aligner and constants; all its
 * strings must last as long as the report. `plan` is NULL for identical members. Returns the
 * members' entries, to be completed with what became of their calls and symbols. */
ReportMember *record_merge(Merger *merger, const Outcome *outcome, const Plan *plan,
                           ReportMerge merge);
/* Records why each function that had a miss was left as it is. */
void record_misses(Merger *merger);

#endif
