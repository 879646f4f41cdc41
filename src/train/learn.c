/* Trees cannot extrapolate, and few programs have large gains. So every learner starts from a
 * straight line through the trial's gain, and the trees learn where the trial is wrong.
 */
#include "train/learn.h"

#include "model/trees.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xgboost/c_api.h>

typedef struct {
    const char *name;
    const char *value;
} Parameter;

/* Weights are scaled so that a choice whose effect is known exactly has about this one. */
static const double WEIGHT_SCALE = 1.0 / 156;

static const Parameter COMMON[] = {{"objective", "reg:squarederror"},
                                   {"base_score", "0"},
                                   {"tree_method", "exact"},
                                   {"nthread", "1"},
                                   {"seed", "1"},
                                   {"verbosity", "0"},
                                   {NULL, NULL}};
/* Deeper trees, or more of them, did better on folds and worse on programs that were left out. */
static const Parameter BOOSTING[] = {
    {"eta", "0.05"},  {"max_depth", "2"},   {"min_child_weight", "5"},
    {"lambda", "10"}, {"subsample", "0.7"}, {"colsample_bynode", "0.3"},
    {NULL, NULL}};
static const Parameter TREE[] = {
    {"eta", "1"}, {"max_depth", "5"}, {"min_child_weight", "5"}, {"lambda", "0"}, {NULL, NULL}};
static const Parameter FOREST[] = {{"eta", "1"},
                                   {"num_parallel_tree", "60"},
                                   {"max_depth", "8"},
                                   {"min_child_weight", "3"},
                                   {"lambda", "0"},
                                   {"subsample", "0.63"},
                                   {"colsample_bynode", "0.3"},
                                   {NULL, NULL}};

static const struct {
    const Parameter *parameters;
    int rounds;
} LEARNERS[] = {
    [LEARNER_BOOSTING] = {BOOSTING, 40},
    [LEARNER_TREE] = {TREE, 1},
    [LEARNER_FOREST] = {FOREST, 1},
};

static double fit_slope(ExampleList examples)
{
    /* As if one exact example had shown half of the trial's gain. */
    double squares = 0.1 / WEIGHT_SCALE;
    double products = -0.5 * squares;
    for (size_t i = 0; i < examples.count; i++) {
        const Example *example = &examples.items[i];
        products += example->weight * example->choice->local_gain * example->local_change;
        squares += example->weight * example->choice->local_gain * example->choice->local_gain;
    }
    return (float)(products / squares);
}

static bool make_training_matrix(Arena *arena, size_t width, ExampleList examples, double slope,
                                 DMatrixHandle *matrix)
{
    float *cells = ARENA_NEW(arena, float, (examples.count * width));
    float *labels = ARENA_NEW(arena, float, examples.count);
    float *weights = ARENA_NEW(arena, float, examples.count);
    for (size_t i = 0; i < examples.count; i++) {
        const Example *example = &examples.items[i];
        memcpy(&cells[i * width], example->choice->row, width * sizeof *cells);
        labels[i] = (float)(example->local_change - slope * example->choice->local_gain);
        weights[i] = (float)(example->weight * WEIGHT_SCALE);
    }
    return XGDMatrixCreateFromMat(cells, examples.count, width, NAN, matrix) == 0 &&
           XGDMatrixSetFloatInfo(*matrix, "label", labels, examples.count) == 0 &&
           XGDMatrixSetFloatInfo(*matrix, "weight", weights, examples.count) == 0;
}

/* A larger gain in these never makes a prediction worse, whatever a few programs suggest. */
static const char *monotone_constraints(Arena *arena, const Timings *timings)
{
    static const char *const GAINS[] = {"static_cost_gain", "vectorized_gain",
                                        "vector_share_change"};
    const char *list = "";
    for (size_t i = 0; i < timings->features.count; i++) {
        bool is_gain = false;
        for (size_t j = 0; j < COUNT_OF(GAINS); j++)
            is_gain |= strcmp(timings->features.items[i], GAINS[j]) == 0;
        list = arena_format(arena, "%s%s%d", list, i ? "," : "", is_gain ? -1 : 0);
    }
    return arena_format(arena, "(%s)", list);
}

static bool set_parameters(BoosterHandle booster, const Parameter *parameters)
{
    for (; parameters->name; parameters++)
        if (XGBoosterSetParam(booster, parameters->name, parameters->value) != 0)
            return false;
    return true;
}

/* XGBoost lists a split's "yes" child, for values below the threshold, first. */
static json_t *convert_node(const json_t *node, double *gains)
{
    const json_t *children = json_object_get(node, "children");
    if (!children)
        return json_real(json_number_value(json_object_get(node, "leaf")));
    /* Features are named f0, f1 and so on. */
    long feature = strtol(json_string_value(json_object_get(node, "split")) + 1, NULL, 10);
    gains[feature] += json_number_value(json_object_get(node, "gain"));
    return json_pack("[ifoo]", (int)feature,
                     json_number_value(json_object_get(node, "split_condition")),
                     convert_node(json_array_get(children, 0), gains),
                     convert_node(json_array_get(children, 1), gains));
}

static bool save_trees(Arena *arena, const Timings *timings, BoosterHandle booster, double slope,
                       Learned *learned)
{
    bst_ulong count = 0;
    const char **dumps = NULL;
    if (XGBoosterDumpModelEx(booster, "", 1, "json", &count, &dumps) != 0)
        return false;
    size_t width = timings->features.count;
    learned->importance = ARENA_NEW(arena, double, width);
    json_t *trees = json_array();
    for (bst_ulong i = 0; i < count; i++) {
        json_t *dump = json_loads(dumps[i], 0, NULL);
        json_array_append_new(trees, convert_node(dump, learned->importance));
        json_decref(dump);
    }
    json_t *features = json_array();
    double total = 0;
    for (size_t i = 0; i < width; i++) {
        json_array_append_new(features, json_string(timings->features.items[i]));
        total += learned->importance[i];
    }
    for (size_t i = 0; total > 0 && i < width; i++)
        learned->importance[i] /= total;
    learned->json = json_pack("{si ss so sf so}", "format", MODEL_FORMAT, "kind", "model",
                              "features", features, "slope", slope, "trees", trees);
    return true;
}

static bool predict_all(Arena *arena, const Timings *timings, BoosterHandle booster,
                        Learned *learned)
{
    size_t width = timings->features.count;
    float *cells = ARENA_NEW(arena, float, (timings->choices.count * width));
    for (size_t i = 0; i < timings->choices.count; i++)
        memcpy(&cells[i * width], timings->choices.items[i].row, width * sizeof *cells);
    DMatrixHandle matrix = NULL;
    bst_ulong count = 0;
    const float *sums = NULL;
    if (XGDMatrixCreateFromMat(cells, timings->choices.count, width, NAN, &matrix) != 0)
        return false;
    bool ok = XGBoosterPredict(booster, matrix, 0, 0, 0, &count, &sums) == 0;
    if (ok)
        learned->tree_sums = arena_copy(arena, sums, count, sizeof *sums);
    XGDMatrixFree(matrix);
    return ok;
}

bool learn(Arena *arena, const Timings *timings, ExampleList examples, Learner learner,
           Learned *learned, Error *error)
{
    if (!examples.count)
        return error_set(error, "no timed variant is left to learn from; collect more");
    double slope = fit_slope(examples);
    DMatrixHandle matrix = NULL;
    BoosterHandle booster = NULL;
    bool ok = make_training_matrix(arena, timings->features.count, examples, slope, &matrix) &&
              XGBoosterCreate(&matrix, 1, &booster) == 0 && set_parameters(booster, COMMON) &&
              set_parameters(booster, LEARNERS[learner].parameters) &&
              XGBoosterSetParam(booster, "monotone_constraints",
                                monotone_constraints(arena, timings)) == 0;
    for (int round = 0; ok && round < LEARNERS[learner].rounds; round++)
        ok = XGBoosterUpdateOneIter(booster, round, matrix) == 0;
    ok = ok && predict_all(arena, timings, booster, learned) &&
         save_trees(arena, timings, booster, slope, learned);
    if (!ok) {
        const char *cause = XGBGetLastError();
        error_set(error, "XGBoost failed: %.*s; check the timings for impossible figures",
                  (int)strcspn(cause, "\n"), cause);
    }
    if (booster)
        XGBoosterFree(booster);
    if (matrix)
        XGDMatrixFree(matrix);
    return ok;
}
