#include "model/trees.h"

#include "support/input_limits.h"
#include "support/json_file.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const unsigned char DEFAULT_MODEL[] = {
#include "default_model.inc"
};

static bool read_number(const json_t *json, float *number)
{
    if (!json_is_number(json) || fabs(json_number_value(json)) > FLT_MAX)
        return false;
    *number = (float)json_number_value(json);
    return true;
}

/* A leaf is a number, and a split is [feature, threshold, below, otherwise]. Returns NO_INDEX for
 * anything else. */
static uint32_t add_node(Model *model, Arena *arena, const json_t *json, uint32_t depth)
{
    TreeNode node = {.feature = NO_INDEX};
    if (!read_number(json, &node.number)) {
        const json_t *feature = json_array_get(json, 0);
        if (depth >= MAX_TREE_DEPTH || json_array_size(json) != 4 || !json_is_integer(feature) ||
            (uint64_t)json_integer_value(feature) >= model->features.count ||
            !read_number(json_array_get(json, 1), &node.number))
            return NO_INDEX;
        node.feature = (uint32_t)json_integer_value(feature);
        node.below = add_node(model, arena, json_array_get(json, 2), depth + 1);
        node.otherwise = add_node(model, arena, json_array_get(json, 3), depth + 1);
        if (node.below == NO_INDEX || node.otherwise == NO_INDEX)
            return NO_INDEX;
    }
    VECTOR_PUSH(arena, &model->nodes, node);
    return (uint32_t)model->nodes.count - 1;
}

static bool refuse(const Model *model, const char *cause, Error *error)
{
    return error_set(error,
                     "the model file '%s' is damaged: %s; make it again with `tailor model train`",
                     model->name, cause);
}

bool model_from_json(Model *model, Arena *arena, const json_t *json, const char *name, Error *error)
{
    *model = (Model){.name = name};
    const json_t *features = json_object_get(json, "features");
    const json_t *trees = json_object_get(json, "trees");
    float slope;
    if (!json_is_array(features) || !json_is_array(trees) ||
        !read_number(json_object_get(json, "slope"), &slope))
        return refuse(model, "it needs \"features\", \"slope\" and \"trees\"", error);
    if (json_array_size(features) > MAX_FEATURES)
        return refuse(model, arena_format(arena, "it has more than %d features", MAX_FEATURES),
                      error);
    model->slope = slope;
    for (size_t i = 0; i < json_array_size(features); i++) {
        const char *feature = json_string_value(json_array_get(features, i));
        if (!feature)
            return refuse(model, "a feature's name is not text", error);
        VECTOR_PUSH(arena, &model->features, arena_format(arena, "%s", feature));
    }
    for (size_t i = 0; i < json_array_size(trees); i++) {
        uint32_t root = add_node(model, arena, json_array_get(trees, i), 0);
        if (root == NO_INDEX)
            return refuse(model,
                          arena_format(arena, "tree %zu is malformed, or over %d levels deep",
                                       i + 1, MAX_TREE_DEPTH),
                          error);
        VECTOR_PUSH(arena, &model->roots, root);
    }
    return true;
}

bool model_read(Model *model, Arena *arena, const char *path, Error *error)
{
    const char *name = path ? path : "built-in";
    json_t *json = path ? json_file_read(path, "model", MODEL_FORMAT, error)
                        : json_file_parse((const char *)DEFAULT_MODEL, sizeof DEFAULT_MODEL, name,
                                          "model", MODEL_FORMAT, error);
    bool ok = json && model_from_json(model, arena, json, name, error);
    json_decref(json);
    return ok;
}

double model_sum_trees(const Model *model, const float *row)
{
    double sum = 0;
    for (size_t i = 0; i < model->roots.count; i++) {
        const TreeNode *node = &model->nodes.items[model->roots.items[i]];
        while (node->feature != NO_INDEX)
            node = &model->nodes
                        .items[row[node->feature] < node->number ? node->below : node->otherwise];
        sum += node->number;
    }
    return sum;
}

double model_predict_row(const Model *model, const float *row, double work_percent,
                         double local_gain)
{
    return work_percent * (model->slope * local_gain + model_sum_trees(model, row));
}

static const Feature *find(const FeatureList *features, const char *name)
{
    for (size_t i = 0; i < features->count; i++)
        if (strcmp(features->items[i].name, name) == 0)
            return &features->items[i];
    return NULL;
}

bool model_check_features(const Model *model, const FeatureList *features, Error *error)
{
    for (size_t i = 0; i < model->features.count; i++)
        if (!find(features, model->features.items[i]))
            return error_set(error,
                             "the model file '%s' needs the feature '%s', which this Tailor "
                             "lacks; upgrade Tailor, or collect and train again",
                             model->name, model->features.items[i]);
    return true;
}

double model_predict(const Model *model, const FeatureList *features)
{
    Arena arena = {0};
    float *row = ARENA_NEW(&arena, float, model->features.count);
    for (size_t i = 0; i < model->features.count; i++)
        row[i] = (float)find(features, model->features.items[i])->value;
    double percent = model_predict_row(model, row, find(features, FEATURE_WORK)->value,
                                       find(features, FEATURE_LOCAL_GAIN)->value);
    arena_release(&arena);
    return percent;
}
