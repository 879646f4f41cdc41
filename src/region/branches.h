/* Fuses similar branches in each function where that measures smaller. */
#ifndef TAILOR_REGION_BRANCHES_H
#define TAILOR_REGION_BRANCHES_H

#include "shrink/shrinker.h"

void branches_fuse(Shrinker *shrinker);

#endif
