/* The candidates that have been taken, and what they rule out. */
#ifndef TAILOR_SPECIALIZE_SELECTION_H
#define TAILOR_SPECIALIZE_SELECTION_H

#include "specialize/specializer.h"

/* Set `specializer`, and zero the rest. */
typedef struct {
    Specializer *specializer;
    IndexList chosen;
    uint64_t spent_bytes;
    Map taken_blocks;
    Map guarded_parameters; /* functions that test their own parameters */
    Map cloned_functions;
} Selection;

/* Whether a taken candidate copies the same code, which rules this one out. */
bool selection_overlaps(const Selection *selection, const Candidate *candidate);
/* Whether the program could notice its constants where they meet those of the taken ones. */
bool selection_is_observable(const Selection *selection, const Candidate *candidate);
/* Whether a taken candidate wins the same work, so that this one would be wasted. */
bool selection_repeats(const Selection *selection, const Candidate *candidate);
/* Marks the candidate's clones as wanted. Only bisect and the stage refuse. */
Refusal selection_take(Selection *selection, uint32_t index);

#endif
