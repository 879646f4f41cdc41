/* The choice: whether a specialization is worth having. Everything else only gathers its facts,
 * so another policy, such as a learned model, takes the place of this one function.
 */
#ifndef TAILOR_SPECIALIZE_POLICY_H
#define TAILOR_SPECIALIZE_POLICY_H

#include "specialize/refusal.h"

typedef struct {
    double gain_percent;   /* of the whole program's work, net of guards */
    double growth_percent; /* of the whole program's code */
    double local_gain;     /* as a share of the region's own work */
    double miss_cost;      /* what the guards add to the region's work when they all fail */
    double hit_rate;
} Prospect;

typedef struct {
    Refusal refusal;
    double score; /* the higher, the sooner it gets its share of the budget */
} Verdict;

Verdict policy_judge(const Prospect *prospect);

#endif
