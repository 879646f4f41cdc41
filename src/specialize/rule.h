/* The analytic rule, and the terms on which any gain is set against its costs. */
#ifndef TAILOR_SPECIALIZE_RULE_H
#define TAILOR_SPECIALIZE_RULE_H

#include "specialize/policy.h"
#include "specialize/prospect.h"

/* By the trial's gain. */
Verdict rule_judge(const Prospect *prospect);
/* By another estimate of the gain. */
Verdict rule_judge_gain(const Prospect *prospect, double gain_percent);
/* Drops the variants that do not pay for themselves, but keeps one. */
void rule_drop_variants(const Specializer *specializer, Candidate *candidate);

#endif
