/* The analytic policy. Its figures were tuned on the speed benchmark. */
#include "specialize/policy.h"

/* Trials misjudge a region's work by about this much, so a smaller gain is as likely a loss. */
static const double LEAST_LOCAL_GAIN = 0.04;
static const double LEAST_GAIN_PERCENT = 0.2;
/* Ten percent more code has to save one and a half percent of the work. */
static const double GAIN_FOR_GROWTH = 0.15;
static const double MOST_MISS_COST = 0.2;

Verdict policy_judge(const Prospect *prospect)
{
    Verdict verdict = {.score =
                           prospect->gain_percent - GAIN_FOR_GROWTH * prospect->growth_percent};
    if (prospect->gain_percent < LEAST_GAIN_PERCENT ||
        prospect->local_gain < LEAST_LOCAL_GAIN * prospect->hit_rate)
        verdict.refusal = REFUSAL_NO_GAIN;
    else if (prospect->miss_cost > MOST_MISS_COST)
        verdict.refusal = REFUSAL_COSTLY_GUARD;
    else if (verdict.score <= 0)
        verdict.refusal = REFUSAL_GROWTH;
    return verdict;
}
