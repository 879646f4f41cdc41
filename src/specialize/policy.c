#include "specialize/policy.h"

#include "specialize/features.h"
#include "specialize/narrow.h"
#include "specialize/published.h"
#include "specialize/rule.h"
#include "specialize/trial.h"

/* The rule's limits are for a trial's gain, of which the model's data shows about this much in
 * time. */
static const double TIME_FOR_WORK = 0.5;

static bool takes_all(const Options *options)
{
    return options->force || options->policy == POLICY_ALL;
}

bool policy_ignores_cost(const Options *options)
{
    return takes_all(options) || options->policy == POLICY_ALI ||
           options->policy == POLICY_PERIANAYAGAM;
}

Refusal policy_try(Specializer *specializer, Candidate *candidate)
{
    const Options *options = specializer->options;
    if (trial_budget_is_spent(specializer))
        return REFUSAL_EFFORT;
    if (!policy_ignores_cost(options)) {
        narrow_operands(specializer, candidate);
        return REFUSAL_NONE;
    }
    if (!takes_all(options) &&
        !(options->policy == POLICY_ALI ? published_ali(candidate)
                                        : published_perianayagam(specializer, candidate)))
        return REFUSAL_POLICY;
    narrow_try_as_is(specializer, candidate);
    return REFUSAL_NONE;
}

Verdict policy_judge(Specializer *specializer, Candidate *candidate)
{
    bool ignores_cost = policy_ignores_cost(specializer->options);
    if (!ignores_cost)
        rule_drop_variants(specializer, candidate);
    Prospect prospect = prospect_of(specializer, candidate);
    candidate->gain_percent = prospect.gain_percent;
    candidate->added_bytes = prospect.added_bytes;
    Verdict verdict = rule_judge(&prospect);
    if (!candidate_changes_code(candidate)) {
        verdict.refusal = REFUSAL_NO_GAIN;
    } else if (ignores_cost) {
        verdict.refusal = REFUSAL_NONE;
    } else if (specializer->options->policy == POLICY_MODEL) {
        FeatureList features = features_of(&specializer->arena, specializer, candidate);
        candidate->gain_percent = -model_predict(&specializer->model, &features);
        verdict = rule_judge_gain(&prospect, candidate->gain_percent / TIME_FOR_WORK);
    }
    return verdict;
}
