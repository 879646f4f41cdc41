/* The learned cost model as the linker uses it: saved trees, evaluated without XGBoost.
 *
 * A specialization changes the program's time by FEATURE_WORK times its local change, which is
 * `slope` times FEATURE_LOCAL_GAIN plus a leaf of each tree. Needs no LLVM.
 */
#ifndef TAILOR_MODEL_TREES_H
#define TAILOR_MODEL_TREES_H

#include "model/features.h"
#include "support/error.h"
#include "support/map.h"

#include <jansson.h>

enum {
    MODEL_FORMAT = 1,
    /* Enough to bring every float back exactly. */
    MODEL_DIGITS = 9,
};

/* Single precision, as in XGBoost: a rounded threshold must split the same way. */
typedef struct {
    uint32_t feature; /* NO_INDEX for a leaf */
    float number;     /* the threshold, or the leaf's value */
    uint32_t below;
    uint32_t otherwise;
} TreeNode;

typedef struct {
    const char *name; /* for errors */
    StringList features;
    double slope;
    VECTOR(TreeNode) nodes;
    IndexList roots;
} Model;

/* A NULL path gives the model that was built in. */
bool model_read(Model *model, Arena *arena, const char *path, Error *error);
bool model_from_json(Model *model, Arena *arena, const json_t *json, const char *name,
                     Error *error);

/* `row` has a value for each of the model's features. */
double model_sum_trees(const Model *model, const float *row);
double model_predict_row(const Model *model, const float *row, double work_percent,
                         double local_gain);
/* Fails if the model needs a feature that is not among these. */
bool model_check_features(const Model *model, const FeatureList *features, Error *error);
/* The change of the program's time, in percent. The features must pass that check. */
double model_predict(const Model *model, const FeatureList *features);

#endif
