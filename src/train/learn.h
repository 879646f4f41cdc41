/* Growing trees with XGBoost, and saving them in the form that the linker evaluates. */
#ifndef TAILOR_TRAIN_LEARN_H
#define TAILOR_TRAIN_LEARN_H

#include "train/examples.h"

#include <jansson.h>

typedef enum {
    LEARNER_BOOSTING,
    LEARNER_TREE,
    LEARNER_FOREST,
} Learner;

typedef struct {
    json_t *json;       /* the model file; the caller releases it */
    double *importance; /* each feature's share of what the splits gained */
    /* XGBoost's own sum of the trees, for each of the timings' choices. */
    float *tree_sums;
} Learned;

/* Gives the same model for the same examples. */
bool learn(Arena *arena, const Timings *timings, ExampleList examples, Learner learner,
           Learned *learned, Error *error);

#endif
