/* The choice: whether a specialization is worth having. Everything else only gathers its facts. */
#ifndef TAILOR_SPECIALIZE_POLICY_H
#define TAILOR_SPECIALIZE_POLICY_H

#include "specialize/specializer.h"

typedef struct {
    Refusal refusal;
    double score; /* the higher, the sooner it gets its share of the budget */
} Verdict;

/* Whether candidates are taken whatever their gain and growth. */
bool policy_ignores_cost(const Options *options);
/* Chooses the candidate's operands, and gives its variants their trials. */
Refusal policy_try(Specializer *specializer, Candidate *candidate);
/* Drops the variants that a tried candidate is better off without, and sets its expected gain and
 * bytes. These depend on the clones that are wanted already. */
Verdict policy_judge(Specializer *specializer, Candidate *candidate);

#endif
