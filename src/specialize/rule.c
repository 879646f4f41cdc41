/* The figures were tuned on the speed benchmark. */
#include "specialize/rule.h"

/* Trials misjudge a region's work by about this much, so a smaller gain is as likely a loss. */
static const double LEAST_LOCAL_GAIN = 0.04;
static const double LEAST_GAIN_PERCENT = 0.2;
/* Ten percent more code has to save one and a half percent of the work. */
static const double GAIN_FOR_GROWTH = 0.15;
static const double MOST_MISS_COST = 0.2;

Verdict rule_judge_gain(const Prospect *prospect, double gain_percent)
{
    Verdict verdict = {.score = gain_percent - GAIN_FOR_GROWTH * prospect->growth_percent};
    if (gain_percent < LEAST_GAIN_PERCENT)
        verdict.refusal = REFUSAL_NO_GAIN;
    else if (prospect->miss_cost > MOST_MISS_COST)
        verdict.refusal = REFUSAL_COSTLY_GUARD;
    else if (verdict.score <= 0)
        verdict.refusal = REFUSAL_GROWTH;
    return verdict;
}

Verdict rule_judge(const Prospect *prospect)
{
    Verdict verdict = rule_judge_gain(prospect, prospect->gain_percent);
    if (prospect->local_gain < LEAST_LOCAL_GAIN * prospect->hit_rate)
        verdict.refusal = REFUSAL_NO_GAIN;
    return verdict;
}

static Verdict judge(const Specializer *specializer, const Candidate *candidate)
{
    Prospect prospect = prospect_of(specializer, candidate);
    return rule_judge(&prospect);
}

void rule_drop_variants(const Specializer *specializer, Candidate *candidate)
{
    Verdict best = judge(specializer, candidate);
    for (size_t i = candidate->variants.count; i-- > 0 && candidate->variants.count > 1;) {
        Candidate fewer = *candidate;
        Variant *variants = fewer.variants.items;
        memmove(&variants[i], &variants[i + 1], (--fewer.variants.count - i) * sizeof(Variant));
        Verdict verdict = judge(specializer, &fewer);
        if (verdict.score > best.score || best.refusal == REFUSAL_COSTLY_GUARD) {
            best = verdict;
            *candidate = fewer;
        }
    }
}
