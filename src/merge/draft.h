/* Drafts: code that is added to the module only to be measured, and leaves no trace.
 *
 * Callers are too large to compile again for every trial. What a changed call costs is measured on
 * a probe instead: a function that loads the arguments, makes the call and stores the result. Equal
 * probes and thunks are compiled once for the whole module.
 */
#ifndef TAILOR_MERGE_DRAFT_H
#define TAILOR_MERGE_DRAFT_H

#include "cost/scratch.h"
#include "merge/calls.h"
#include "merge/merger.h"

typedef struct {
    Merger *merger;
    Arena arena;
    Scratch scratch;
    ValueList globals;
    VECTOR(uint64_t) keys; /* for each global: 0, or where to remember its size */
    TrueSize *sizes;
} Draft;

/* Everything that is appended to the module from now on belongs to the draft. */
Draft draft_begin(Merger *merger);
/* Returns its place in `sizes`. */
uint32_t draft_add(Draft *draft, LLVMValueRef global);
/* Both return a key for draft_probe_size. A route to the member itself is the call as it stands. */
uint64_t draft_add_call_probe(Draft *draft, const Route *route, LLVMValueRef member);
uint64_t draft_add_thunk(Draft *draft, const Route *route, LLVMValueRef member);
bool draft_measure(Draft *draft);
/* Warns that one of the draft's functions is invalid. `members` are the candidates to be merged. */
void draft_drop(Draft *draft, LLVMValueRef invalid, const uint32_t *members, size_t count);
/* Why draft_measure failed. Drops the draft if that is the reason. */
Reason draft_explain(Draft *draft, const uint32_t *members, size_t count);
ProbeSize draft_probe_size(const Merger *merger, uint64_t key);
/* Removes the draft from the module. */
void draft_discard(Draft *draft);

#endif
