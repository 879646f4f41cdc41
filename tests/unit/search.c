#include "tune/search.h"
#include "search_simulation.h"

#include "unit.h"

#define LIST(...)                                                                                  \
    ((IndexList){.items = (uint32_t[]){__VA_ARGS__},                                               \
                 .count = sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

static bool same(IndexList left, IndexList right)
{
    return left.count == right.count &&
           (left.count == 0 || !memcmp(left.items, right.items, left.count * sizeof(uint32_t)));
}

static void assert_new_and_allowed(const Program *program, CombinationList *seen,
                                   IndexList combination)
{
    assert_false(same(combination, program->baseline));
    for (size_t i = 0; i < seen->count; i++)
        assert_false(same(combination, seen->items[i]));
    for (size_t i = 0; i < combination.count; i++) {
        assert_true(i == 0 || combination.items[i - 1] < combination.items[i]);
        IndexList conflicts = program->choices[combination.items[i]].conflicts;
        for (size_t j = 0; j < conflicts.count; j++)
            assert_false(combination_has(combination, conflicts.items[j]));
    }
    VECTOR_PUSH(program->arena, seen, combination);
}

static SearchChoice *alike_choices(Arena *arena, size_t count, double predicted_percent)
{
    SearchChoice *choices = ARENA_NEW(arena, SearchChoice, count);
    for (size_t i = 0; i < count; i++)
        choices[i] = (SearchChoice){.predicted_percent = predicted_percent, .work_percent = 10};
    return choices;
}

TEST(without_choices_there_is_nothing_to_try)
{
    Arena arena = {0};
    IndexList combination;
    assert_int_equal(search_count(NULL, 0), 0);
    assert_false(search_propose(search_create(&arena, NULL, 0, SEARCH_GUIDED), &combination));
    assert_false(search_propose(search_create(&arena, NULL, 0, SEARCH_EXHAUSTIVE), &combination));
    arena_release(&arena);
}

TEST(a_lone_choice_is_tried_whatever_the_model_says)
{
    Arena arena = {0};
    for (int in_baseline = 0; in_baseline < 2; in_baseline++) {
        SearchChoice choice = {
            .predicted_percent = in_baseline ? -20 : 20,
            .work_percent = 90,
            .in_baseline = in_baseline,
        };
        Search *search = search_create(&arena, &choice, 1, SEARCH_GUIDED);
        IndexList combination;
        assert_true(search_propose(search, &combination));
        assert_int_equal(combination.count, !in_baseline);
        assert_false(search_propose(search, &combination));
    }
    arena_release(&arena);
}

TEST(the_count_respects_conflicts_and_does_not_overflow)
{
    Arena arena = {0};
    SearchChoice *choices = alike_choices(&arena, 300, -1);
    assert_int_equal(search_count(choices, 16), SEARCH_MOST_EXHAUSTIVE - 1);
    assert_int_equal(search_count(choices, 17), SEARCH_MOST_EXHAUSTIVE + 1);
    assert_int_equal(search_count(choices, 300), SEARCH_MOST_EXHAUSTIVE + 1);
    for (uint32_t i = 0; i < 300; i++)
        for (uint32_t other = 0; other < i; other++)
            VECTOR_PUSH(&arena, &choices[i].conflicts, other);
    assert_int_equal(search_count(choices, 300), 300);
    arena_release(&arena);
}

TEST(an_exhaustive_search_gives_every_combination_once)
{
    Arena arena = {0};
    Program program = program_create(&arena, 3, 8, 0.5);
    Search *search = search_create(&arena, program.choices, program.count, SEARCH_EXHAUSTIVE);
    CombinationList seen = {0};
    for (IndexList combination; search_propose(search, &combination);) {
        assert_new_and_allowed(&program, &seen, combination);
        if (combination_has(combination, 0))
            search_reject(search, combination);
        else
            search_record(search, combination, measure(&program, combination), NOISE_PERCENT);
    }
    assert_true(seen.count > 20);
    assert_int_equal(seen.count, search_count(program.choices, program.count));
    arena_release(&arena);
}

TEST(an_exhaustive_search_starts_with_the_best_prediction)
{
    Arena arena = {0};
    const SearchChoice choices[] = {
        {.predicted_percent = 1}, {.predicted_percent = -4}, {.predicted_percent = -2}};
    Search *search = search_create(&arena, choices, 3, SEARCH_EXHAUSTIVE);
    const IndexList order[] = {LIST(1, 2), LIST(0, 1, 2), LIST(1), LIST(0, 1), LIST(2)};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        IndexList combination;
        assert_true(search_propose(search, &combination));
        assert_true(same(combination, order[i]));
    }
    arena_release(&arena);
}

TEST(a_replay_of_the_results_resumes_the_search)
{
    Arena arena = {0};
    Program program = program_create(&arena, 5, 40, 0.5);
    Search *search = search_create(&arena, program.choices, program.count, SEARCH_GUIDED);
    Search *resumed = search_create(&arena, program.choices, program.count, SEARCH_GUIDED);
    CombinationList seen = {0};
    IndexList combination;
    for (size_t i = 0; i < 12; i++) {
        assert_true(search_propose(search, &combination));
        assert_new_and_allowed(&program, &seen, combination);
        double change = measure(&program, combination);
        if (i == 3) {
            search_skip(search, combination);
            search_skip(resumed, combination);
        } else if (i < 8) {
            search_record(search, combination, change, NOISE_PERCENT);
            search_record(resumed, combination, change, NOISE_PERCENT);
        } else {
            search_expect(resumed, combination);
        }
    }
    IndexList again;
    assert_true(search_propose(search, &combination));
    assert_true(search_propose(resumed, &again));
    assert_true(same(combination, again));
    arena_release(&arena);
}

TEST(a_faulty_choice_is_found_and_the_others_are_kept)
{
    for (uint32_t faulty = 0; faulty < 8; faulty++) {
        Arena arena = {0};
        Search *search = search_create(&arena, alike_choices(&arena, 8, -3), 8, SEARCH_GUIDED);
        size_t rejections = 0;
        IndexList combination;
        for (size_t i = 0; i < 30 && search_propose(search, &combination); i++) {
            if (combination_has(combination, faulty)) {
                search_reject(search, combination);
                rejections++;
            } else {
                search_record(search, combination, -2.0 * (double)combination.count, 0.3);
            }
        }
        SearchFinalist winner;
        assert_int_equal(search_finalists(search, &winner, 1), 1);
        assert_int_equal(winner.combination.count, 7);
        assert_in_range(rejections, 1, 6);
        arena_release(&arena);
    }
}

TEST(choices_that_fail_together_are_not_put_together_again)
{
    Arena arena = {0};
    Search *search = search_create(&arena, alike_choices(&arena, 4, -3), 4, SEARCH_GUIDED);
    search_record(search, LIST(0), -3, 0.3);
    search_record(search, LIST(1), -3, 0.3);
    search_reject(search, LIST(0, 1));
    size_t count = 0;
    for (IndexList combination; search_propose(search, &combination); count++)
        assert_false(combination_has(combination, 0) && combination_has(combination, 1));
    assert_true(count >= 2);
    arena_release(&arena);
}

TEST(finalists_are_ranked_by_belief_and_then_by_size)
{
    Arena arena = {0};
    SearchChoice *choices = alike_choices(&arena, 6, 0);
    choices[1].work_percent = 0;
    Search *search = search_create(&arena, choices, 6, SEARCH_GUIDED);
    search_record(search, LIST(2), -6, 8); /* the best result, but hardly evidence */
    search_record(search, LIST(0, 1), -4, 0.1);
    search_record(search, LIST(0), -4, 0.1);
    search_record(search, LIST(3), 2, 0.1);
    search_record(search, LIST(4), 0, 0);
    search_record(search, LIST(5), -9, 0.1);
    search_reject(search, LIST(5));

    SearchFinalist finalists[6];
    assert_int_equal(search_finalists(search, finalists, 6), 3);
    assert_true(same(finalists[2].combination, LIST(2)));
    assert_int_equal(search_finalists(search, finalists, 2), 2);
    assert_true(same(finalists[0].combination, LIST(0)));
    assert_true(same(finalists[1].combination, LIST(0, 1)));
    assert_float_equal(finalists[0].expected_percent, -4, 0.1);
    arena_release(&arena);
}

TEST(the_search_ends_when_nothing_promising_is_left)
{
    Arena arena = {0};
    Search *search = search_create(&arena, alike_choices(&arena, 10, -1), 10, SEARCH_GUIDED);
    size_t count = 0;
    for (IndexList combination; search_propose(search, &combination); count++)
        search_record(search, combination, 3.0 * (double)combination.count, 0.3);
    assert_in_range(count, 5, 40);
    SearchFinalist finalist;
    assert_int_equal(search_finalists(search, &finalist, 1), 0);
    arena_release(&arena);
}

TEST(it_beats_random_and_greedy_search)
{
    const size_t sizes[] = {6, 20, 60, 120};
    const double insights[] = {0, 0.4, 0.8};
    const size_t budget = 16;
    const size_t programs = 96;
    double guided = 0;
    double batched = 0;
    double random = 0;
    double greedy = 0;
    for (size_t seed = 0; seed < programs; seed++) {
        Arena arena = {0};
        Program program = program_create(&arena, seed, sizes[seed % COUNT_OF(sizes)],
                                         insights[seed % COUNT_OF(insights)]);
        guided += true_change(&program, run_guided(&program, budget, 1)) / (double)programs;
        batched += true_change(&program, run_guided(&program, budget, 4)) / (double)programs;
        random += true_change(&program, run_random(&program, budget)) / (double)programs;
        greedy += true_change(&program, run_greedy(&program, budget)) / (double)programs;
        arena_release(&arena);
    }
    print_message("guided %.2f%%, in fours %.2f%%, random %.2f%%, greedy %.2f%%\n", guided, batched,
                  random, greedy);
    assert_true(guided < fmin(random, greedy) - 0.1);
    assert_true(batched < fmin(random, greedy) - 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_choices_there_is_nothing_to_try),
        cmocka_unit_test(a_lone_choice_is_tried_whatever_the_model_says),
        cmocka_unit_test(the_count_respects_conflicts_and_does_not_overflow),
        cmocka_unit_test(an_exhaustive_search_gives_every_combination_once),
        cmocka_unit_test(an_exhaustive_search_starts_with_the_best_prediction),
        cmocka_unit_test(a_replay_of_the_results_resumes_the_search),
        cmocka_unit_test(a_faulty_choice_is_found_and_the_others_are_kept),
        cmocka_unit_test(choices_that_fail_together_are_not_put_together_again),
        cmocka_unit_test(finalists_are_ranked_by_belief_and_then_by_size),
        cmocka_unit_test(the_search_ends_when_nothing_promising_is_left),
        cmocka_unit_test(it_beats_random_and_greedy_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
