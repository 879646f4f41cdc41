#include "profile/combine.h"

#include "unit.h"

/* A run of one function, whose one site saw `value` in all of its samples. */
typedef struct {
    uint64_t body_hash;
    uint64_t value;
    uint64_t samples;
    uint64_t executions;
} Run;

static void add_run(Combiner *combiner, Run run)
{
    ProfileCount counted = {.value = {.bits = run.value}, .count = run.samples, .runs = 1};
    ProfileOperand operand = {.width_bits = 64, .values = {&counted, 1, 1}};
    ProfileSite site = {
        .executions = run.executions,
        .samples = run.samples,
        .runs = 1,
        .operands = {&operand, 1, 1},
    };
    ProfileFunction function = {
        .name = "f", .source = "", .body_hash = run.body_hash, .sites = {&site, 1, 1}};
    combiner_add(combiner, &(Profile){.runs = 1, .functions = {&function, 1, 1}});
}

static Profile combine(const Run *runs, size_t count)
{
    Profile total = {0};
    Combiner combiner = combiner_start(&total);
    for (size_t i = 0; i < count; i++)
        add_run(&combiner, runs[i]);
    combiner_finish(&combiner);
    return total;
}

static const ProfileSite *first_site(const Profile *profile)
{
    return &profile->functions.items[0].sites.items[0];
}

TEST(shares_are_weighted_by_executions)
{
    const Run runs[] = {{.value = 1, .samples = 100, .executions = 100},
                        {.value = 2, .samples = 10, .executions = 900}};
    Profile total = combine(runs, COUNT_OF(runs));
    const ProfileCount *values = first_site(&total)->operands.items[0].values.items;
    assert_int_equal(first_site(&total)->samples, 1000);
    assert_int_equal(values[0].value.bits, 2);
    assert_int_equal(values[0].count, 900);
    assert_int_equal(values[1].count, 100);
    arena_release(&total.arena);
}

TEST(versions_of_a_function_stay_apart)
{
    const Run runs[] = {{2, 5, 1, 1}, {1, 5, 1, 1}, {2, 5, 1, 1}};
    Profile total = combine(runs, COUNT_OF(runs));
    assert_int_equal(total.runs, 3);
    assert_int_equal(total.functions.count, 2);
    assert_int_equal(total.functions.items[0].sites.items[0].runs, 1);
    assert_int_equal(total.functions.items[1].sites.items[0].runs, 2);
    arena_release(&total.arena);
}

TEST(a_value_that_leads_only_in_sum_is_kept)
{
    Run runs[200];
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        runs[i] = i % 2 ? (Run){0, UINT64_MAX, 1, 1} : (Run){0, i, 50, 50};
    Profile total = combine(runs, COUNT_OF(runs));
    const ProfileOperand *operand = &first_site(&total)->operands.items[0];
    assert_int_equal(operand->values.count, MAX_KEPT_VALUES);
    assert_int_equal(operand->values.items[0].value.bits, UINT64_MAX);
    assert_int_equal(operand->values.items[0].count, 100);
    assert_int_equal(operand->values.items[0].runs, 100);
    arena_release(&total.arena);
}

TEST(a_finished_total_takes_more_runs_and_saturates)
{
    const Run huge = {0, 7, UINT64_MAX - 1, UINT64_MAX - 1};
    Profile total = combine(&huge, 1);
    Combiner combiner = combiner_start(&total);
    add_run(&combiner, huge);
    combiner_finish(&combiner);
    assert_int_equal(total.functions.count, 1);
    assert_int_equal(first_site(&total)->executions, UINT64_MAX);
    assert_int_equal(first_site(&total)->operands.items[0].values.items[0].count, UINT64_MAX);
    arena_release(&total.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_are_weighted_by_executions),
        cmocka_unit_test(versions_of_a_function_stay_apart),
        cmocka_unit_test(a_value_that_leads_only_in_sum_is_kept),
        cmocka_unit_test(a_finished_total_takes_more_runs_and_saturates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
