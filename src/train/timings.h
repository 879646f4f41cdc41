/* The model's data, as `tailor model collect` writes it: one file for each workload. */
#ifndef TAILOR_TRAIN_TIMINGS_H
#define TAILOR_TRAIN_TIMINGS_H

#include "support/error.h"
#include "support/map.h"

typedef struct {
    const float *row; /* a value for each of the data's features */
    double work_percent;
    double local_gain;
} TimedChoice;

typedef struct {
    IndexList choices;
    uint32_t workload;
    uint32_t program;
    double change_percent; /* against the build that specializes nothing */
    double noise_percent;
} TimedVariant;

typedef struct {
    StringList features; /* those that all files have */
    StringList programs;
    uint32_t workload_count;
    VECTOR(TimedChoice) choices;
    VECTOR(TimedVariant) variants;
} Timings;

/* Each path is a file, or a folder whose .json files are read. Fails if there is no variant. */
bool timings_read(Timings *timings, Arena *arena, StringList paths, Error *error);
/* NO_INDEX if it has no data. */
uint32_t timings_find_program(const Timings *timings, const char *name);

#endif
