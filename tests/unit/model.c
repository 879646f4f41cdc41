#include "model/trees.h"
#include "support/json_file.h"
#include "train/score.h"
#include "tune/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    PROGRAMS = 6,
    CHOICES = 40,
    LOST_VECTORS = 2,
    FEATURES = 4,
};

static const char *const NAMES[FEATURES] = {FEATURE_WORK, FEATURE_LOCAL_GAIN, "lost", "noise"};

/* The trial's gain comes true, unless vectorization is lost. */
static double true_change(const TimedChoice *choice)
{
    return choice->work_percent * (choice->row[LOST_VECTORS] > 0 ? 0.1 : -choice->local_gain);
}

static void add_variant(Arena *arena, Timings *timings, uint32_t program, uint32_t first,
                        uint32_t count)
{
    /* Each workload's baseline has some luck of its own. */
    TimedVariant variant = {.workload = program,
                            .program = program,
                            .change_percent = program % 2 ? 0.5 : -0.5,
                            .noise_percent = 0.2};
    for (uint32_t i = first; i < first + count; i++) {
        VECTOR_PUSH(arena, &variant.choices, i);
        variant.change_percent += true_change(&timings->choices.items[i]);
    }
    VECTOR_PUSH(arena, &timings->variants, variant);
}

/* Odd choices are timed only together with an even one. */
static Timings make_timings(Arena *arena)
{
    Timings timings = {.workload_count = PROGRAMS};
    Random random = {.seed = 1};
    for (size_t i = 0; i < FEATURES; i++)
        VECTOR_PUSH(arena, &timings.features, NAMES[i]);
    for (uint32_t i = 0; i < PROGRAMS * CHOICES; i++) {
        float *row = ARENA_NEW(arena, float, FEATURES);
        row[0] = (float)(20 + 30 * random_uniform(&random));
        row[1] = (float)(0.3 * random_uniform(&random));
        row[LOST_VECTORS] = random_uniform(&random) < 0.4 ? 1 : 0;
        row[3] = (float)(random_uniform(&random) / 3);
        VECTOR_PUSH(arena, &timings.choices, (TimedChoice){row, row[0], row[1]});
        add_variant(arena, &timings, i / CHOICES, i - i % 2, 1 + i % 2);
    }
    for (size_t i = 0; i < PROGRAMS; i++)
        VECTOR_PUSH(arena, &timings.programs, "program");
    return timings;
}

static ExampleList all_examples(Arena *arena, const Timings *timings)
{
    IndexList all = {0};
    for (uint32_t i = 0; i < timings->variants.count; i++)
        VECTOR_PUSH(arena, &all, i);
    return examples_of(arena, timings, all);
}

static void expect_same_predictions(Arena *arena, const Timings *timings, Learner learner)
{
    Learned learned;
    Error error;
    assert_true(learn(arena, timings, all_examples(arena, timings), learner, &learned, &error));
    char *text = json_dumps(learned.json, JSON_REAL_PRECISION(MODEL_DIGITS));
    json_t *saved = json_file_parse(text, strlen(text), "saved", "model", MODEL_FORMAT, &error);
    Model model;
    assert_true(model_from_json(&model, arena, saved, "saved", &error));
    assert_true(model.nodes.count > model.roots.count);
    for (size_t i = 0; i < timings->choices.count; i++)
        assert_float_equal(model_sum_trees(&model, timings->choices.items[i].row),
                           learned.tree_sums[i], 1e-6);
    json_decref(saved);
    json_decref(learned.json);
    free(text);
}

static void saved_trees_predict_as_xgboost_does(void **state)
{
    (void)state;
    Arena arena = {0};
    Timings timings = make_timings(&arena);
    /* Never timed, so never trained on; and exactly on the threshold between lost and not. */
    static const float ON_THRESHOLD[FEATURES] = {30, 0.2F, 0.5F, 0.1F};
    VECTOR_PUSH(&arena, &timings.choices, (TimedChoice){ON_THRESHOLD, 30, 0.2});
    for (Learner learner = 0; learner <= LEARNER_FOREST; learner++)
        expect_same_predictions(&arena, &timings, learner);
    arena_release(&arena);
}

static void combinations_are_split_into_their_choices(void **state)
{
    (void)state;
    Arena arena = {0};
    Timings timings = make_timings(&arena);
    ExampleList examples = all_examples(&arena, &timings);
    assert_int_equal(examples.count, timings.choices.count);
    for (size_t i = 0; i < examples.count; i++) {
        const TimedChoice *choice = examples.items[i].choice;
        assert_float_equal(examples.items[i].local_change,
                           (true_change(choice) / choice->work_percent), 0.08);
    }
    arena_release(&arena);
}

static void trees_learn_what_the_rule_misses(void **state)
{
    (void)state;
    Arena arena = {0};
    Timings timings = make_timings(&arena);
    Score scores[METHOD_COUNT];
    Error error;
    assert_true(score_methods(&timings, SPLIT_BY_PROGRAM, scores, &error));
    assert_true(scores[METHOD_BOOSTING].error_percent < scores[METHOD_RULE].error_percent / 2);
    assert_true(scores[METHOD_BOOSTING].precision > scores[METHOD_RULE].precision + 0.1);
    assert_true(scores[METHOD_NOTHING].recall == 0);
    Learned learned;
    assert_true(learn(&arena, &timings, all_examples(&arena, &timings), LEARNER_BOOSTING, &learned,
                      &error));
    assert_true(learned.importance[LOST_VECTORS] > 0.5);
    json_decref(learned.json);
    arena_release(&arena);
}

/* Only one program's choices are faster, and a feature marks them. */
static void a_program_left_out_is_not_learned_from(void **state)
{
    (void)state;
    Arena arena = {0};
    Timings timings = make_timings(&arena);
    timings.variants.count = 0;
    for (uint32_t i = 0; i < timings.choices.count; i++) {
        static const float USUAL[FEATURES] = {30, 0, 0, 0};
        static const float MARKED[FEATURES] = {30, 0, 0, 1};
        timings.choices.items[i] = (TimedChoice){i < CHOICES ? MARKED : USUAL, 30, 0};
        add_variant(&arena, &timings, i / CHOICES, i, 1);
        timings.variants.items[i].change_percent = i < CHOICES ? -10 : 0;
    }
    Score scores[METHOD_COUNT];
    Error error;
    assert_true(score_methods(&timings, SPLIT_FIVE_FOLD, scores, &error));
    assert_true(scores[METHOD_TREE].recall == 1);
    assert_true(score_methods(&timings, SPLIT_BY_PROGRAM, scores, &error));
    assert_true(scores[METHOD_TREE].recall == 0);
    arena_release(&arena);
}

static void scores_follow_their_definitions(void **state)
{
    (void)state;
    TimedVariant variants[] = {{.change_percent = -4},
                               {.change_percent = -2},
                               {.change_percent = -1},
                               {.change_percent = 0},
                               {.change_percent = 3}};
    Timings timings = {.variants = {variants, COUNT_OF(variants), COUNT_OF(variants)}};
    Score score = score_predictions(&timings, (double[]){-4, 0, 0, -2, 3});
    assert_float_equal(score.accuracy, 0.4, 1e-6);
    assert_float_equal(score.precision, 0.5, 1e-6);
    assert_float_equal(score.recall, (1.0 / 3), 1e-6);
    assert_float_equal(score.f1, 0.4, 1e-6);
    assert_float_equal(score.error_percent, sqrt(1.8), 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_trees_predict_as_xgboost_does),
        cmocka_unit_test(combinations_are_split_into_their_choices),
        cmocka_unit_test(trees_learn_what_the_rule_misses),
        cmocka_unit_test(a_program_left_out_is_not_learned_from),
        cmocka_unit_test(scores_follow_their_definitions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
