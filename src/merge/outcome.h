/* What one merge would do, in true bytes. */
#ifndef TAILOR_MERGE_OUTCOME_H
#define TAILOR_MERGE_OUTCOME_H

#include "merge/reason.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t candidate;
    uint64_t bytes;       /* that leave the program with it */
    int64_t entry_bytes;  /* its thunk, and what its calls grow by */
    int64_t charge_bytes; /* for the run time that the merge adds to it */
    int64_t frame_growth;
    bool redirects_calls; /* rather than leaving them to its thunk */
} MemberOutcome;

typedef struct {
    Reason failure; /* anything but REASON_NONE leaves the rest unset */
    MemberOutcome *members;
    uint32_t member_count;
    uint64_t bytes_before;
    uint64_t bytes_after;
    uint64_t frame_bytes;
} Outcome;

static inline int64_t outcome_saving(const Outcome *outcome)
{
    return (int64_t)outcome->bytes_before - (int64_t)outcome->bytes_after;
}

static inline int64_t outcome_charge(const Outcome *outcome)
{
    int64_t charge = 0;
    for (uint32_t i = 0; i < outcome->member_count; i++)
        charge += outcome->members[i].charge_bytes;
    return charge;
}

/* What decides: the saving, less the charge for run time. */
static inline int64_t outcome_gain(const Outcome *outcome)
{
    return outcome_saving(outcome) - outcome_charge(outcome);
}

/* The reason to give if the merge is not made. */
static inline Miss outcome_miss(const Outcome *outcome)
{
    bool is_too_slow = outcome_saving(outcome) > 0 && outcome_charge(outcome) > 0;
    return (Miss){is_too_slow ? REASON_SPEED : REASON_NO_SAVING, outcome->bytes_before,
                  outcome->bytes_after};
}

#endif
