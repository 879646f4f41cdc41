/* The best of many noisy timings is partly luck, so it says little about the gain. Only the last
 * runs count for that, and their number is fixed before they start, as the interval requires.
 */
#include "cli/tune_confirm.h"

#include <math.h>

enum {
    /* With runs that scatter by 2%, these resolve a change of about 1%. */
    FEWEST_CONFIRMING_PAIRS = 21,
    /* Beyond these, four times the runs would only halve the noise. */
    MOST_CONFIRMING_PAIRS = 301,
    MOST_RACING_ROUNDS = 40,
    /* Confirming aims for a standard error this many times smaller than the gain, which puts the
     * interval at about a fifth of it. */
    GAIN_PER_NOISE = 10,
};

/* Of the budget, for the race and for confirming each. The rest is for finding the finalists. */
static const double STAGE_SHARE = 0.12;
/* Runs take longer than planned at times. */
static const double SLACK = 1.1;

static double round_seconds(const Session *session, size_t variants)
{
    return (double)(variants + 1) * session->testbed.run_seconds * SLACK;
}

static double stage_seconds(const Session *session, const TuneRequest *request, size_t variants,
                            size_t fewest_rounds, size_t most_rounds)
{
    double round = round_seconds(session, variants);
    double seconds = fmin(STAGE_SHARE * request->budget_seconds, (double)most_rounds * round);
    if (seconds < STATISTICS_FEWEST_PAIRS * round && !fewest_rounds)
        return 0;
    /* A job builds its variant anew. */
    double building = session->slurm ? session->wave_seconds : 0;
    return fmax(seconds, (double)fewest_rounds * round) + building +
           (double)variants * session->testbed.check_seconds;
}

static double confirming_seconds(const Session *session, const TuneRequest *request)
{
    return stage_seconds(session, request, 1, FEWEST_CONFIRMING_PAIRS, MOST_CONFIRMING_PAIRS);
}

double tune_confirm_reserve(const Session *session, const TuneRequest *request, size_t finalists)
{
    return confirming_seconds(session, request) +
           (finalists > 1 ? stage_seconds(session, request, finalists, 0, MOST_RACING_ROUNDS) : 0);
}

static size_t affordable_rounds(const Session *session, size_t variants, double deadline)
{
    double seconds =
        deadline - supervisor_clock() - (double)variants * session->testbed.check_seconds;
    return (size_t)fmax(seconds / round_seconds(session, variants), 0);
}

static TimeChange pooled(TimeChange a, TimeChange b)
{
    double pairs = (double)(a.pairs + b.pairs);
    double a_share = (double)a.pairs / pairs;
    double b_share = (double)b.pairs / pairs;
    return (TimeChange){
        .change_percent = a_share * a.change_percent + b_share * b.change_percent,
        .noise_percent = hypot(a_share * a.noise_percent, b_share * b.noise_percent),
        .pairs = a.pairs + b.pairs,
    };
}

/* Sorts the finalists by all of their timings. Without time for that, the search's order stands. */
static bool race(Session *session, VariantList finalists, double deadline, Error *error)
{
    size_t rounds = MIN(affordable_rounds(session, finalists.count, deadline), MOST_RACING_ROUNDS);
    if (finalists.count < 2 || rounds < STATISTICS_FEWEST_PAIRS)
        return true;
    progress_step(&session->progress, "racing the best %zu", finalists.count);
    TimeChange *earlier = ARENA_NEW(&session->arena, TimeChange, finalists.count);
    for (size_t i = 0; i < finalists.count; i++)
        earlier[i] = finalists.items[i]->change;
    if (!session_time_again(session, finalists, rounds, deadline, error))
        return false;
    for (size_t i = 0; i < finalists.count; i++) {
        Variant *variant = finalists.items[i];
        variant->change = pooled(earlier[i], variant->change);
        size_t at = i;
        for (;
             at && finalists.items[at - 1]->change.change_percent > variant->change.change_percent;
             at--)
            finalists.items[at] = finalists.items[at - 1];
        finalists.items[at] = variant;
    }
    return true;
}

static size_t confirming_pairs(const Session *session, TimeChange so_far, double deadline)
{
    double shortfall = GAIN_PER_NOISE * so_far.noise_percent / fabs(so_far.change_percent);
    double wanted = fmin((double)so_far.pairs * shortfall * shortfall, MOST_CONFIRMING_PAIRS);
    size_t pairs = MIN((size_t)wanted, affordable_rounds(session, 1, deadline));
    return MAX(pairs, FEWEST_CONFIRMING_PAIRS);
}

bool tune_confirm(Session *session, const TuneRequest *request, VariantList finalists,
                  const Variant **winner, Error *error)
{
    double end = session->started + request->budget_seconds;
    *winner = NULL;
    if (!race(session, finalists, end - confirming_seconds(session, request), error))
        return false;
    for (size_t i = 0; i < finalists.count && !*winner; i++) {
        Variant *variant = finalists.items[i];
        if (variant->state == VARIANT_REJECTED)
            continue;
        size_t pairs = confirming_pairs(session, variant->change, end);
        session->progress.end =
            supervisor_clock() + 2 * (double)pairs * session->testbed.run_seconds;
        progress_step(&session->progress, "confirming the best in %zu fresh pairs", pairs);
        if (!session_time_again(session, (VariantList){.items = &variant, .count = 1}, pairs,
                                INFINITY, error))
            return false;
        if (variant->state != VARIANT_REJECTED)
            *winner = variant;
    }
    return true;
}
