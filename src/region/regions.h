/* Merges similar regions, within and across functions, into functions of their own. */
#ifndef TAILOR_REGION_REGIONS_H
#define TAILOR_REGION_REGIONS_H

#include "shrink/shrinker.h"

void regions_merge(Shrinker *shrinker);

#endif
