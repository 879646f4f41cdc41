/* What the model knows of a specialization. Features go by name, so that adding one leaves older
 * models and timings usable. Needs no LLVM. */
#ifndef TAILOR_MODEL_FEATURES_H
#define TAILOR_MODEL_FEATURES_H

#include "support/arena.h"

/* The share of the program's work that a specialization covers; predictions scale with it. */
#define FEATURE_WORK "work_percent"
/* The trial's gain net of guards, as a share of that work. */
#define FEATURE_LOCAL_GAIN "local_gain"

typedef struct {
    const char *name;
    double value;
} Feature;

typedef VECTOR(Feature) FeatureList;

#endif
