/* Which steps of one block must stay in order. */
#ifndef TAILOR_MERGE_DEPENDENCE_H
#define TAILOR_MERGE_DEPENDENCE_H

#include "merge/body.h"

enum {
    DEPENDENCE_MAX_STEPS = 64,
};

/* For `count` steps from `first` on, none of them a label or a terminator: gives each a bit for
 * every earlier one that it must follow, directly or not. */
void dependence_find(const Body *body, uint32_t first, uint32_t count, uint64_t *follows);

#endif
