/* Seeded random numbers, the same on every machine: a hash of a counter. */
#ifndef TAILOR_TUNE_RANDOM_H
#define TAILOR_TUNE_RANDOM_H

#include "support/hash.h"

#include <math.h>

typedef struct {
    uint64_t seed;
    uint64_t drawn;
} Random;

/* Strictly between 0 and 1. */
static inline double random_uniform(Random *random)
{
    return ((double)(hash_add(random->seed, random->drawn++) >> 12) + 0.5) * 0x1p-52;
}

/* With mean 0 and variance 1, by the method of Box and Muller. */
static inline double random_normal(Random *random)
{
    double radius = sqrt(-2 * log(random_uniform(random)));
    return radius * cos(2 * M_PI * random_uniform(random));
}

#endif
