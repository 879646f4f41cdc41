/* Chooses the modules that are optimized together. */
#ifndef TAILOR_THIN_GROUPS_H
#define TAILOR_THIN_GROUPS_H

#include "thin/summary.h"

/* Returns each module's host: the member of its group whose object will hold the code. A group has
 * at most `most_instructions`, unless it is one module. */
uint32_t *groups_choose(Arena *arena, const SummaryList *modules, uint64_t most_instructions);

#endif
