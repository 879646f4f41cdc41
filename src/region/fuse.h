/* Finds what the branches of one function have in common, and fuses it in place. */
#ifndef TAILOR_REGION_FUSE_H
#define TAILOR_REGION_FUSE_H

#include "region/prices.h"
#include "shrink/shrinker.h"

typedef struct {
    uint32_t places;
    int32_t gain; /* an estimate */
} Fused;

/* Makes each fusion that promises `least_gain` bytes. The function must be one whose parts may be
 * shared. It comes to the same result on a copy. */
Fused fuse_function(Shrinker *shrinker, const Prices *prices, LLVMValueRef function,
                    int32_t least_gain);

#endif
