#include "train/evaluation.h"

#include "support/text.h"
#include "train/score.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    EVALUATION_FORMAT = 1,
    SHOWN_FEATURES = 12,
};

typedef struct {
    const char *name;
    double share;
} Importance;

typedef struct {
    size_t faster;
    size_t split_count;
    Score scores[SPLIT_COUNT][METHOD_COUNT];
    VECTOR(Importance) importance; /* the largest first */
} Evaluation;

typedef struct {
    const char *key;
    const char *title;
} Names;

static const Names METHODS[METHOD_COUNT] = {
    [METHOD_BOOSTING] = {"boosting", "boosted trees"}, [METHOD_TREE] = {"tree", "decision tree"},
    [METHOD_FOREST] = {"forest", "random forest"},     [METHOD_RULE] = {"rule", "analytic rule"},
    [METHOD_NOTHING] = {"nothing", "never faster"},
};
static const Names SPLITS[SPLIT_COUNT] = {
    [SPLIT_FIVE_FOLD] = {"five_fold", "Five-fold"},
    [SPLIT_BY_PROGRAM] = {"by_program", "One program left out"},
};

static int compare_importance(const void *left, const void *right)
{
    return COMPARE(((const Importance *)right)->share, ((const Importance *)left)->share);
}

static bool evaluate(Evaluation *evaluation, Arena *arena, const Timings *timings, Error *error)
{
    IndexList all = {0};
    for (uint32_t i = 0; i < timings->variants.count; i++) {
        VECTOR_PUSH(arena, &all, i);
        evaluation->faster += score_is_faster(timings->variants.items[i].change_percent);
    }
    Learned learned = {0};
    if (!learn(arena, timings, examples_of(arena, timings, all), LEARNER_BOOSTING, &learned, error))
        return false;
    json_decref(learned.json);
    for (size_t i = 0; i < timings->features.count; i++)
        if (learned.importance[i] > 0)
            VECTOR_PUSH(arena, &evaluation->importance,
                        (Importance){timings->features.items[i], learned.importance[i]});
    if (evaluation->importance.count)
        qsort(evaluation->importance.items, evaluation->importance.count, sizeof(Importance),
              compare_importance);
    evaluation->split_count = timings->programs.count > 1 ? SPLIT_COUNT : SPLIT_BY_PROGRAM;
    for (Split split = 0; split < evaluation->split_count; split++)
        if (!score_methods(timings, split, evaluation->scores[split], error))
            return false;
    return true;
}

static void print_text(const Evaluation *evaluation, const Timings *timings)
{
    printf(
        "Variants: %zu, of which %zu are at least %.0f%% faster. Workloads: %u. Programs: %zu.\n",
        timings->variants.count, evaluation->faster, FASTER_PERCENT, timings->workload_count,
        timings->programs.count);
    for (size_t split = 0; split < evaluation->split_count; split++) {
        printf("\n%-22s accuracy  precision  recall      F1   error\n", SPLITS[split].title);
        for (size_t method = 0; method < METHOD_COUNT; method++) {
            const Score *score = &evaluation->scores[split][method];
            printf("  %-20s %7.1f%% %9.1f%% %6.1f%% %6.1f%% %6.2f%%\n", METHODS[method].title,
                   100 * score->accuracy, 100 * score->precision, 100 * score->recall,
                   100 * score->f1, score->error_percent);
        }
    }
    if (evaluation->split_count < SPLIT_COUNT)
        puts("\nLeaving one program out needs the timings of two.");
    puts("\nFeatures, by their share of what the boosted trees' splits gained:");
    for (size_t i = 0; i < MIN(evaluation->importance.count, (size_t)SHOWN_FEATURES); i++)
        text_print_line(stdout, "  %5.1f%%  %s", 100 * evaluation->importance.items[i].share,
                        evaluation->importance.items[i].name);
}

static json_t *scores_json(const Score *scores)
{
    json_t *json = json_object();
    for (size_t i = 0; i < METHOD_COUNT; i++)
        json_object_set_new(json, METHODS[i].key,
                            json_pack("{sf sf sf sf sf}", "accuracy", scores[i].accuracy,
                                      "precision", scores[i].precision, "recall", scores[i].recall,
                                      "f1", scores[i].f1, "error_percent",
                                      scores[i].error_percent));
    return json;
}

static void print_json(const Evaluation *evaluation, const Timings *timings)
{
    json_t *json = json_pack(
        "{si sI sI si sI}", "format", EVALUATION_FORMAT, "variants",
        (json_int_t)timings->variants.count, "faster", (json_int_t)evaluation->faster, "workloads",
        (int)timings->workload_count, "programs", (json_int_t)timings->programs.count);
    for (size_t split = 0; split < SPLIT_COUNT; split++)
        json_object_set_new(json, SPLITS[split].key,
                            split < evaluation->split_count ? scores_json(evaluation->scores[split])
                                                            : json_null());
    json_t *importance = json_array();
    for (size_t i = 0; i < evaluation->importance.count; i++)
        json_array_append_new(importance,
                              json_pack("{ss sf}", "feature", evaluation->importance.items[i].name,
                                        "share", evaluation->importance.items[i].share));
    json_object_set_new(json, "importance", importance);
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(json);
}

bool evaluation_print(const Timings *timings, bool as_json, Error *error)
{
    Arena arena = {0};
    Evaluation evaluation = {0};
    bool ok = evaluate(&evaluation, &arena, timings, error);
    if (ok)
        (as_json ? print_json : print_text)(&evaluation, timings);
    arena_release(&arena);
    return ok;
}
