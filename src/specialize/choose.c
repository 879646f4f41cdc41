#include "specialize/choose.h"

#include "specialize/policy.h"
#include "specialize/prospect.h"
#include "specialize/selection.h"

#include <stdlib.h>

typedef struct {
    double key;
    uint32_t candidate;
} Ranked;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    return a->key != b->key ? COMPARE(b->key, a->key) : COMPARE(a->candidate, b->candidate);
}

static Refusal try_to_take(Selection *selection, uint32_t index)
{
    Specializer *specializer = selection->specializer;
    const Options *options = specializer->options;
    Candidate *candidate = &specializer->candidates.items[index];
    if (selection_overlaps(selection, candidate) || selection_repeats(selection, candidate))
        return REFUSAL_OVERLAP;
    /* Clones that have been paid for since may have made it cheaper. */
    Refusal refusal = policy_judge(specializer, candidate).refusal;
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!policy_ignores_cost(options) &&
        (double)(selection->spent_bytes + candidate->added_bytes) >
            prospect_program_bytes(specializer) * options->max_growth_percent / 100)
        return REFUSAL_GROWTH;
    if (selection_is_observable(selection, candidate))
        return REFUSAL_OBSERVABLE;
    return selection_take(selection, index);
}

IndexList choose_candidates(Specializer *specializer)
{
    Candidate *candidates = specializer->candidates.items;
    Ranked *ranked = ARENA_NEW(&specializer->arena, Ranked, specializer->candidates.count);
    size_t count = 0;
    for (uint32_t i = 0; i < specializer->candidates.count; i++)
        if (candidates[i].refusal == REFUSAL_NONE)
            ranked[count++] = (Ranked){candidates[i].work, i};
    qsort(ranked, count, sizeof *ranked, compare_ranked);

    for (size_t i = 0; i < count; i++) {
        Candidate *candidate = &candidates[ranked[i].candidate];
        candidate->refusal = policy_try(specializer, candidate);
        Candidate settled = *candidate;
        if (candidate->refusal == REFUSAL_NONE)
            ranked[i].key = policy_judge(specializer, &settled).score;
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);

    Selection selection = {.specializer = specializer};
    for (size_t i = 0; i < count; i++)
        if (candidates[ranked[i].candidate].refusal == REFUSAL_NONE)
            candidates[ranked[i].candidate].refusal = try_to_take(&selection, ranked[i].candidate);
    return selection.chosen;
}
