#include "tune/statistics.h"
#include "support/arena.h"
#include "tune/random.h"

#include "unit.h"

#include <stdbool.h>

enum {
    MOST_PAIRS = 100,
    SERIES = 1000,
};

typedef enum {
    QUIET,
    OUTLIERS, /* one run in ten takes up to half as long again */
    BURSTS,   /* other work comes and goes, and lasts for about six runs */
    MACHINES,
} Machine;

/* Runs vary by 1% on the quiet machine. */
static void simulate(Random *random, Machine machine, double change_percent, TimePair *pairs,
                     size_t count)
{
    bool busy = false;
    for (size_t run = 0; run < 2 * count; run++) {
        double seconds = exp(0.01 * random_normal(random));
        if (machine == OUTLIERS && random_uniform(random) < 0.1)
            seconds *= 1 + 0.5 * random_uniform(random);
        if (machine == BURSTS && random_uniform(random) < (busy ? 0.17 : 0.05))
            busy = !busy;
        if (busy)
            seconds *= 1.2 + 0.2 * random_uniform(random);
        if (run % 4 == 0 || run % 4 == 3)
            pairs[run / 2].baseline_seconds = seconds;
        else
            pairs[run / 2].variant_seconds = seconds * (1 + change_percent / 100);
    }
}

typedef struct {
    double share[SIGN_NEGLIGIBLE + 1];
    double mean_pairs;
} Stops;

static Stops look_after_every_pair(Machine machine, double change_percent,
                                   double negligible_percent)
{
    Random random = {.seed = machine};
    Stops stops = {0};
    for (size_t series = 0; series < SERIES; series++) {
        TimePair pairs[MOST_PAIRS];
        simulate(&random, machine, change_percent, pairs, MOST_PAIRS);
        ChangeSign sign = SIGN_UNCLEAR;
        size_t count = 0;
        while (sign == SIGN_UNCLEAR && count < MOST_PAIRS)
            sign = statistics_sign(pairs, ++count, negligible_percent);
        stops.share[sign] += 1.0 / SERIES;
        stops.mean_pairs += (double)count / SERIES;
    }
    return stops;
}

TEST(the_interval_is_students)
{
    /* Nothing is trimmed from four pairs or fewer. The quantiles are those of any table. */
    const TimePair pairs[] = {{1, exp(-0.01)}, {2, 2 * exp(0.01)}, {1, 1}, {3, 3}};
    const double quantiles[] = {12.706, 4.303, 3.182};
    for (size_t count = 2; count <= COUNT_OF(pairs); count++) {
        TimeChange change = statistics_change(pairs, count);
        double error = sqrt(2e-4 / (double)(count * (count - 1)));
        assert_int_equal(change.pairs, count);
        assert_float_equal(change.change_percent, 0, 1e-6);
        assert_float_equal(change.noise_percent, 100 * error, 1e-6);
        assert_float_equal(change.high_percent, 100 * expm1(quantiles[count - 2] * error), 1e-3);
        assert_float_equal(change.low_percent, 100 * expm1(-quantiles[count - 2] * error), 1e-3);
    }
}

TEST(a_disturbed_run_does_not_move_the_estimate)
{
    const TimePair pairs[] = {{1, 0.9}, {2, 1.8}, {1, 30}, {1, 0.9}, {4, 3.6}, {1, 0.9}};
    assert_float_equal(statistics_change(pairs, 6).change_percent, -10, 1e-4);
    assert_int_equal(statistics_sign(pairs, 6, 1), SIGN_FASTER);
    assert_int_equal(statistics_sign(pairs, 5, 1), SIGN_UNCLEAR);
}

TEST(equal_times_have_no_sign)
{
    const TimePair pairs[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}};
    assert_float_equal(statistics_change(pairs, 6).high_percent, 0, 1e-9);
    assert_int_equal(statistics_sign(pairs, 6, 0), SIGN_UNCLEAR);
    assert_int_equal(statistics_sign(pairs, 6, 0.5), SIGN_NEGLIGIBLE);
}

TEST(the_interval_holds_the_truth_as_often_as_it_claims)
{
    const size_t counts[] = {6, 9, 10, 15, 30, MOST_PAIRS};
    const size_t series = 3 * (size_t)SERIES;
    for (Machine machine = QUIET; machine < MACHINES; machine++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            Random random = {.seed = counts[i]};
            size_t covered = 0;
            for (size_t j = 0; j < series; j++) {
                TimePair pairs[MOST_PAIRS];
                simulate(&random, machine, -3, pairs, counts[i]);
                TimeChange change = statistics_change(pairs, counts[i]);
                covered += change.low_percent <= -3 && -3 <= change.high_percent;
            }
            assert_in_range(1000 * covered / series, 930, 980);
        }
    }
}

TEST(repeated_looks_rarely_find_a_sign_that_is_not_there)
{
    for (Machine machine = QUIET; machine < MACHINES; machine++) {
        Stops stops = look_after_every_pair(machine, 0, 0);
        assert_true(stops.share[SIGN_FASTER] + stops.share[SIGN_SLOWER] < 0.05);
    }
}

TEST(a_real_change_is_found_early)
{
    Stops faster = look_after_every_pair(OUTLIERS, -3, 0.5);
    assert_true(faster.share[SIGN_FASTER] > 0.99 && faster.mean_pairs < 20);
    Stops slower = look_after_every_pair(BURSTS, 5, 0.5);
    assert_true(slower.share[SIGN_SLOWER] > 0.99 && slower.mean_pairs < 25);
}

TEST(only_a_small_change_is_negligible)
{
    Stops none = look_after_every_pair(QUIET, 0, 1);
    assert_true(none.share[SIGN_NEGLIGIBLE] > 0.95 && none.mean_pairs < 30);
    assert_true(look_after_every_pair(QUIET, -1.5, 1).share[SIGN_NEGLIGIBLE] < 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_interval_is_students),
        cmocka_unit_test(a_disturbed_run_does_not_move_the_estimate),
        cmocka_unit_test(equal_times_have_no_sign),
        cmocka_unit_test(the_interval_holds_the_truth_as_often_as_it_claims),
        cmocka_unit_test(repeated_looks_rarely_find_a_sign_that_is_not_there),
        cmocka_unit_test(a_real_change_is_found_early),
        cmocka_unit_test(only_a_small_change_is_negligible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
