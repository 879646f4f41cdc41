/* Models, which are evaluated, and timings, from which one is learned. */
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "model/trees.h"
#include "specialize/features.h"
#include "train/learn.h"

#include <math.h>

bool target_model(Arena *arena)
{
    static const double VALUES[] = {0, 1, -1e9, 1e9};
    Model model;
    Error error;
    FeatureList features = features_blank(arena);
    if (!promise_clear_refusal(model_read(&model, arena, INPUT_PATH, &error) &&
                                   model_check_features(&model, &features, &error),
                               &error))
        return false;
    for (size_t shift = 0; shift < COUNT_OF(VALUES); shift++) {
        for (size_t i = 0; i < features.count; i++)
            features.items[i].value = VALUES[(i + shift) % COUNT_OF(VALUES)];
        promise(isfinite(model_predict(&model, &features)), "a prediction is finite");
    }
    return true;
}

bool target_timings(Arena *arena)
{
    StringList paths = {0};
    VECTOR_PUSH(arena, &paths, INPUT_PATH);
    Timings timings;
    Error error;
    if (!promise_clear_refusal(timings_read(&timings, arena, paths, &error), &error))
        return false;
    IndexList variants = {0};
    for (uint32_t i = 0; i < timings.variants.count; i++)
        VECTOR_PUSH(arena, &variants, i);
    ExampleList examples = examples_of(arena, &timings, variants);
    for (size_t i = 0; i < examples.count; i++)
        promise(isfinite(examples.items[i].local_change) && isfinite(examples.items[i].weight),
                "an example is finite");
    Learned learned = {0};
    Model model;
    if (learn(arena, &timings, examples, LEARNER_TREE, &learned, &error))
        promise(model_from_json(&model, arena, learned.json, "learned", &error), error.message);
    json_decref(learned.json);
    return true;
}
