#include "train/score.h"

#include "model/trees.h"
#include "support/hash.h"

#include <math.h>

enum {
    FOLDS = 5,
};

bool score_is_faster(double change_percent)
{
    return change_percent <= -FASTER_PERCENT;
}

Score score_predictions(const Timings *timings, const double *predicted_percent)
{
    double right = 0;
    double found = 0;
    double claimed = 0;
    double faster = 0;
    double squares = 0;
    for (size_t i = 0; i < timings->variants.count; i++) {
        double measured = timings->variants.items[i].change_percent;
        bool is_faster = score_is_faster(measured);
        bool is_claimed = score_is_faster(predicted_percent[i]);
        right += is_faster == is_claimed;
        found += is_faster && is_claimed;
        claimed += is_claimed;
        faster += is_faster;
        squares += pow(predicted_percent[i] - measured, 2);
    }
    double count = (double)timings->variants.count;
    return (Score){.accuracy = right / count,
                   .precision = found / MAX(claimed, 1),
                   .recall = found / MAX(faster, 1),
                   .f1 = 2 * found / MAX(claimed + faster, 1),
                   .error_percent = sqrt(squares / count)};
}

/* Folds are of equal size, and do not follow the order in which variants were collected. */
static uint32_t *assign_folds(Arena *arena, const Timings *timings, Split split)
{
    uint32_t *folds = ARENA_NEW(arena, uint32_t, timings->variants.count);
    for (uint32_t i = 0; i < timings->variants.count; i++) {
        uint32_t other = split == SPLIT_FIVE_FOLD ? (uint32_t)(hash_add(0, i) % (i + 1)) : i;
        folds[i] = folds[other];
        folds[other] = split == SPLIT_FIVE_FOLD ? i % FOLDS : timings->variants.items[i].program;
    }
    return folds;
}

static void predict(const Timings *timings, const Model *model, IndexList variants,
                    double *predicted)
{
    for (size_t i = 0; i < variants.count; i++) {
        IndexList choices = timings->variants.items[variants.items[i]].choices;
        for (size_t j = 0; j < choices.count; j++) {
            const TimedChoice *choice = &timings->choices.items[choices.items[j]];
            predicted[variants.items[i]] +=
                model_predict_row(model, choice->row, choice->work_percent, choice->local_gain);
        }
    }
}

static bool predict_fold(const Timings *timings, const uint32_t *folds, uint32_t fold,
                         double **predicted, Error *error)
{
    Arena arena = {0};
    IndexList training = {0};
    IndexList tested = {0};
    for (uint32_t i = 0; i < timings->variants.count; i++)
        VECTOR_PUSH(&arena, folds[i] == fold ? &tested : &training, i);
    ExampleList examples = examples_of(&arena, timings, training);
    bool ok = true;
    for (Method method = 0; ok && method < METHOD_RULE; method++) {
        Learned learned = {0};
        Model model;
        ok = learn(&arena, timings, examples, (Learner)method, &learned, error) &&
             model_from_json(&model, &arena, learned.json, "trial", error);
        if (ok)
            predict(timings, &model, tested, predicted[method]);
        json_decref(learned.json);
    }
    predict(timings, &(Model){.slope = -1}, tested, predicted[METHOD_RULE]);
    arena_release(&arena);
    return ok;
}

bool score_methods(const Timings *timings, Split split, Score scores[METHOD_COUNT], Error *error)
{
    Arena arena = {0};
    double *predicted[METHOD_COUNT];
    for (size_t i = 0; i < METHOD_COUNT; i++)
        predicted[i] = ARENA_NEW(&arena, double, timings->variants.count);
    const uint32_t *folds = assign_folds(&arena, timings, split);
    size_t fold_count = split == SPLIT_FIVE_FOLD ? FOLDS : timings->programs.count;
    bool ok = true;
    for (uint32_t fold = 0; ok && fold < fold_count; fold++)
        ok = predict_fold(timings, folds, fold, predicted, error);
    for (size_t i = 0; i < METHOD_COUNT; i++)
        scores[i] = score_predictions(timings, predicted[i]);
    arena_release(&arena);
    return ok;
}
