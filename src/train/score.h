/* How well each method predicts variants that it was not trained on. */
#ifndef TAILOR_TRAIN_SCORE_H
#define TAILOR_TRAIN_SCORE_H

#include "train/learn.h"

/* A variant counts as faster from this gain on, which a lucky layout seldom reaches. */
#define FASTER_PERCENT 1.0

typedef enum {
    METHOD_BOOSTING, /* the learners come first, in their own order */
    METHOD_TREE,
    METHOD_FOREST,
    METHOD_RULE,    /* the trial's gain */
    METHOD_NOTHING, /* no change, always: the score to beat */
    METHOD_COUNT,
} Method;

typedef enum {
    SPLIT_FIVE_FOLD,
    SPLIT_BY_PROGRAM, /* needs two programs */
    SPLIT_COUNT,
} Split;

/* Of the class "faster", as shares. Those of an empty class are 0. */
typedef struct {
    double accuracy;
    double precision;
    double recall;
    double f1;
    double error_percent; /* the root mean square */
} Score;

bool score_is_faster(double change_percent);
Score score_predictions(const Timings *timings, const double *predicted_percent);
bool score_methods(const Timings *timings, Split split, Score scores[METHOD_COUNT], Error *error);

#endif
