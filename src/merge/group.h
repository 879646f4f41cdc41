/* Growing a group around one function, by estimates. */
#ifndef TAILOR_MERGE_GROUP_H
#define TAILOR_MERGE_GROUP_H

#include "merge/merger.h"
#include "merge/plan.h"

typedef struct {
    Merger *merger;
    Arena arena;
    Alignment alignment;
    VECTOR(Member) members;
    uint64_t originals;
    bool is_bundle; /* its members need not be alike, so a failure is not worth reporting */
    bool has_recursive_member;
    int64_t saving; /* estimated */
    /* What the members need of a shared frame for their slots, and what they allow it. */
    int64_t least_slot_bytes;
    int64_t most_slot_bytes;
    /* The first members, as many as gave the best estimate. Later ones were taken on trust. */
    uint32_t best_count;
    int64_t best_saving;
} Group;

/* Release the group's arena when done. */
void group_start(Group *group, Merger *merger, uint32_t seed);
/* Adds an open candidate if it may join and seems to pay. `more_to_come` lets a member in at a
 * small loss, since the next ones will share the cost of the identifier and the table. */
bool group_offer(Group *group, uint32_t candidate, bool more_to_come);
bool group_is_full(const Group *group);
void group_note_miss(const Group *group, uint32_t candidate, Miss miss);

#endif
