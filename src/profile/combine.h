/* Adds profiles together. The result does not depend on the order in which they are added. */
#ifndef TAILOR_PROFILE_COMBINE_H
#define TAILOR_PROFILE_COMBINE_H

#include "profile/profile.h"
#include "support/map.h"

enum {
    /* Ten would keep every value that has a share of 10%; the rest serve later merges. */
    MAX_KEPT_VALUES = 16,
    MAX_KEPT_COMBINATIONS = 32,
};

typedef struct {
    Profile *total;
    Arena scratch;
    Map functions; /* from a hash of their identity to their index in `total` */
} Combiner;

/* `total` may hold records already. It is fit for use again after combiner_finish. */
Combiner combiner_start(Profile *total);
/* Copies what it needs from `part`. */
void combiner_add(Combiner *combiner, const Profile *part);
/* Sorts the total, drops its rarest values and releases the combiner. */
void combiner_finish(Combiner *combiner);

/* Makes a profile that was combined from the files of one run count as that one run. */
void combine_count_as_one_run(Profile *profile);

static inline uint64_t count_add(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* How many of the site's executions a count of its samples stands for, rounded down. */
uint64_t count_in_executions(const ProfileSite *site, uint64_t count);

#endif
