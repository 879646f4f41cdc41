/* Runs the user's benchmark and check on variants, and times them against the baseline. */
#ifndef TAILOR_TUNE_BENCH_H
#define TAILOR_TUNE_BENCH_H

#include "tune/testbed.h"

/* Runs the baseline twice, to learn how it behaves, how long it takes and which products it uses.
 * Fails if the runs disagree, or if the benchmark uses no product. */
bool bench_calibrate(Testbed *testbed, Error *error);

typedef struct {
    size_t most_pairs;
    bool stops_when_clear; /* else all pairs are run, which a confidence interval requires */
    double deadline;       /* no round starts that would end after it */
    /* Called before each round, if it is not NULL. */
    void (*on_round)(void *context, size_t round, size_t variants);
    void *context;
} BenchRule;

/* Each of these built variants becomes timed or rejected. One that got too few pairs before the
 * deadline stays as it was. */
bool bench_time(Testbed *testbed, VariantList variants, const BenchRule *rule, Error *error);

#endif
