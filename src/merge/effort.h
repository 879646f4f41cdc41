/* How long the merger searches. The figures were tuned on the size benchmark. */
#ifndef TAILOR_MERGE_EFFORT_H
#define TAILOR_MERGE_EFFORT_H

#include <stdint.h>

typedef struct {
    uint32_t rounds;         /* a merge can make its callers, or its result, worth merging */
    uint32_t min_agreement;  /* of two fingerprints, for their functions to be aligned */
    uint32_t patience;       /* functions in a row that do not fit a group before it is closed */
    int32_t finalist_saving; /* the least estimated saving that earns a trial */
    uint32_t extra_trials;   /* for one group, to find better members or a better policy */
    /* What trials may compile before the search for similar functions ends, as a share of the
     * module. It bounds the link's time without making the output depend on a clock. */
    uint32_t compiled_percent;
} Effort;

static inline Effort effort_at(uint32_t level)
{
    static const Effort LEVELS[] = {
        {.rounds = 1,
         .min_agreement = 28,
         .patience = 3,
         .finalist_saving = 20,
         .extra_trials = 0,
         .compiled_percent = 50},
        {.rounds = 2,
         .min_agreement = 16,
         .patience = 6,
         .finalist_saving = 1,
         .extra_trials = 2,
         .compiled_percent = 110},
        {.rounds = 4,
         .min_agreement = 10,
         .patience = 16,
         .finalist_saving = -20,
         .extra_trials = 8,
         .compiled_percent = 1000},
    };
    return LEVELS[level - 1];
}

#endif
