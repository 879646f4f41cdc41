/* Finds the programs and libraries that a training build has left. */
#ifndef TAILOR_CLI_TRAINING_BINARIES_H
#define TAILOR_CLI_TRAINING_BINARIES_H

#include "support/arena.h"

#include <time.h>

typedef struct {
    const char *profile_folder; /* as given to -ftailor-generate */
    const char *tree;           /* searched for copies and renamed outputs */
    time_t started;             /* files that have not changed since are not opened */
} TrainingSearch;

/* Those of `outputs` that are training binaries, and any others in the tree. Sorted. */
StringList training_binaries_find(Arena *arena, const TrainingSearch *search, StringList outputs);

#endif
