/* The tree in which this process builds variants and puts them in place. */
#ifndef TAILOR_TUNE_TESTBED_H
#define TAILOR_TUNE_TESTBED_H

#include "support/supervisor.h"
#include "tune/variant.h"

typedef struct {
    Arena *arena; /* for what lasts: the hashes and problems of variants */
    Workspace *workspace;
    Supervisor *supervisor;
    size_t jobs;         /* links at a time */
    const char *store;   /* holds the files of the variants: an absolute path */
    const char *scratch; /* for logs and outputs: an absolute path */

    Variant baseline;
    uint64_t *placed; /* the hash of what is at each product's path, or 0 if that is unknown */
    /* Of the baseline, known after bench_calibrate. */
    int status;
    uint64_t output_hash;
    double run_seconds; /* by the wall clock, with the time to put a variant in place */
    double check_seconds;
    bool uses_one_core;
    bool is_pinned; /* to `core` */
    int core;
} Testbed;

/* The store within a state folder. */
const char *testbed_store(Arena *arena, const char *folder);
/* Takes the baseline from the workspace, and forgets what is in place. */
void testbed_reset(Testbed *testbed);

/* Each variant becomes built or rejected, or stays unfinished at `deadline`. */
bool testbed_build(Testbed *testbed, VariantList variants, double deadline, Error *error);
/* Whether its files are in the store. */
bool testbed_has(const Testbed *testbed, const Variant *variant);
bool testbed_place(Testbed *testbed, const Variant *variant, Error *error);
/* Removes the files of all but the baseline and `kept`. */
void testbed_prune(const Testbed *testbed, VariantList kept);

/* The seconds after which a link or a build counts as hung. */
double testbed_build_limit(const Testbed *testbed);
/* Says how the job ended, and adds the last line of its log. */
const char *testbed_describe_job(Arena *arena, const char *name, const Job *job);
/* `text`, with the last line of the log at `path`. */
const char *testbed_quote_log(Arena *arena, const char *text, const char *path);
/* Rejects a variant whose link or build has failed. If the disk is full, fails instead. */
bool testbed_blame(const Testbed *testbed, Variant *variant, const char *name, const Job *job,
                   Error *error);

#endif
