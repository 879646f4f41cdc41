/* What one merge would do, in true bytes. */
#ifndef TAILOR_MERGE_OUTCOME_H
#define TAILOR_MERGE_OUTCOME_H

#include "merge/reason.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t candidate;
    uint64_t bytes;      /* that leave the program with it */
    int64_t entry_bytes; /* its thunk, and what its calls grow by */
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

#endif
