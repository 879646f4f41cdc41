/* How long the merger searches. The figures were tuned on the size benchmark. */
#ifndef TAILOR_MERGE_EFFORT_H
#define TAILOR_MERGE_EFFORT_H

#include <stdint.h>

typedef struct {
    uint32_t min_agreement; /* of two fingerprints, for their functions to be aligned */
    uint32_t patience;      /* functions in a row that do not fit a group before it is closed */
    /* The most that a function may have to be bundled with unlike ones. That saves tinyxml2 3% of
     * its bytes for 16% more instructions, so only the last level does it. */
    uint32_t bundled_steps;
    /* What compiling 100 instructions must promise to save. It decides who joins a group, which
     * groups get a trial, and whether there is another round. */
    uint32_t price_bytes;
    int32_t finalist_saving; /* what an estimate must show besides */
    uint32_t extra_trials;   /* for one group, to find better members or a better policy */
    /* What trials may compile before the search for similar functions ends, as a share of the
     * module. It bounds the link's time without making the output depend on a clock. */
    uint32_t compiled_percent;
} Effort;

static inline Effort effort_at(uint32_t level)
{
    /* A first trial saves 15 to 200 bytes for each 100 instructions, and an extra one about 3. */
    static const Effort LEVELS[] = {
        {.min_agreement = 24,
         .patience = 3,
         .bundled_steps = 0,
         .price_bytes = 70,
         .finalist_saving = 15,
         .extra_trials = 0,
         .compiled_percent = 45},
        {.min_agreement = 8,
         .patience = 8,
         .bundled_steps = 0,
         .price_bytes = 22,
         .finalist_saving = 1,
         .extra_trials = 0,
         .compiled_percent = 125},
        {.min_agreement = 4,
         .patience = 16,
         .bundled_steps = 300,
         .price_bytes = 1,
         .finalist_saving = -20,
         .extra_trials = 4,
         .compiled_percent = 550},
    };
    return LEVELS[level - 1];
}

static inline int64_t effort_price(const Effort *effort, uint64_t work)
{
    return (int64_t)(work * effort->price_bytes / 100);
}

#endif
