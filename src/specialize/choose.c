#include "specialize/choose.h"

#include "specialize/policy.h"
#include "specialize/trial.h"
#include "specialize/variants.h"

#include <stdlib.h>

enum {
    GUARD_WORK = 2, /* compare and branch, for each value */
    GUARD_BYTES = 10,
    /* Growth is judged against at least this much code, or a small program could afford nothing. */
    LEAST_PROGRAM_BYTES = 24 * 1024,
};

/* An operand stays in the guard only if leaving it out loses more than this share of the gain:
 * each one makes the guard fail for more inputs. */
static const double NEGLIGIBLE_LOSS = 0.07;

typedef struct {
    double key;
    uint32_t candidate;
} Ranked;

typedef struct {
    Specializer *specializer;
    Arena arena;
    Map taken_blocks;
    Map guarded_parameters; /* functions that test their own parameters */
    Map cloned_functions;
    uint64_t spent_bytes;
} Chooser;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    return a->key != b->key ? COMPARE(b->key, a->key) : COMPARE(a->candidate, b->candidate);
}

static int operand_count(const Variant *variant)
{
    int count = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        count += variant->constants[i] != NULL;
    return count;
}

/* A guess from the most frequent variant alone. */
static double promise(Specializer *specializer, const Candidate *candidate, VariantList *variants,
                      const Trial *similar)
{
    if (!variants->count)
        return 0;
    variants->items[0].trial =
        trial_of_variant(specializer, candidate, &variants->items[0], similar);
    return variants->items[0].trial.gain * variants_coverage(variants);
}

/* Completes what `promise` began, and returns the gain for each entry. */
static double try_rarer_variants(Specializer *specializer, const Candidate *candidate,
                                 VariantList *variants)
{
    double gain = 0;
    for (size_t i = 0; i < variants->count; i++) {
        Variant *variant = &variants->items[i];
        if (i)
            variant->trial = trial_of_variant(specializer, candidate, variant, NULL);
        gain += variant->share * variant->trial.gain;
    }
    return gain;
}

static void try_variants(Specializer *specializer, Candidate *candidate)
{
    if (!candidate->annotated) {
        candidate->variants.count = 1;
        candidate->variants.items[0] =
            (Variant){.share = 1, .trial = trial_of_call(specializer, candidate->anchor)};
        return;
    }
    double best = promise(specializer, candidate, &candidate->variants, NULL);
    VariantList runner_up = {0};
    uint32_t runner_up_operands = 0;
    double second_best = 0;
    if (candidate->variants.items[0].trial.gain <= GUARD_WORK / 2.0 && !specializer->options->force)
        return;
    /* Operands are recorded in order of worth, so the last are the likeliest to go. */
    for (size_t i = MAX_SITE_OPERANDS; i-- > 0 && !specializer->options->force;) {
        uint32_t fewer = candidate->usable & ~(1U << i);
        if (fewer == candidate->usable || !fewer)
            continue;
        VariantList variants = variants_of(candidate, fewer);
        double gain =
            promise(specializer, candidate, &variants, &candidate->variants.items[0].trial);
        if (gain >= best * (1 - NEGLIGIBLE_LOSS)) {
            candidate->usable = fewer;
            candidate->variants = variants;
            best = MAX(best, gain);
        } else if (gain > second_best) {
            runner_up = variants;
            runner_up_operands = fewer;
            second_best = gain;
        }
    }
    /* The most frequent variant may have been the only good one. */
    best = try_rarer_variants(specializer, candidate, &candidate->variants);
    if (second_best > best && try_rarer_variants(specializer, candidate, &runner_up) > best) {
        candidate->usable = runner_up_operands;
        candidate->variants = runner_up;
    }
}

/* The bytes of the clones that are neither wanted nor in `counted` yet. */
static uint64_t clone_bytes(const Specializer *specializer, Arena *arena, Map *counted,
                            const Trial *trial)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < trial->clones.count; i++) {
        const Clone *clone = specializer->clones.items[trial->clones.items[i]];
        if (clone->is_wanted || map_get(counted, map_key(clone)) != NO_INDEX)
            continue;
        map_put(arena, counted, map_key(clone), 0);
        bytes += clone->trial.bytes + clone_bytes(specializer, arena, counted, &clone->trial);
    }
    return bytes;
}

static double program_bytes(const Specializer *specializer)
{
    return (double)MAX(specializer->program.bytes, (uint64_t)LEAST_PROGRAM_BYTES);
}

/* Also sets the candidate's expected gain and added bytes, for these variants. */
static Verdict weigh(const Specializer *specializer, Candidate *candidate,
                     const VariantList *variants)
{
    Arena scratch = {0};
    Map counted = {0};
    double gain = 0;
    double guard_work = 0;
    double reaching = 1;
    candidate->added_bytes = 0;
    for (size_t i = 0; i < variants->count; i++) {
        const Variant *variant = &variants->items[i];
        int tests = operand_count(variant);
        gain += variant->share * variant->trial.gain - MAX(reaching, 0) * tests * GUARD_WORK;
        guard_work += tests * GUARD_WORK;
        reaching -= variant->share;
        candidate->added_bytes += variant->trial.bytes + (uint64_t)tests * GUARD_BYTES +
                                  clone_bytes(specializer, &scratch, &counted, &variant->trial);
    }
    arena_release(&scratch);
    double entry_work = MAX(
        MAX(candidate->work / MAX(candidate->entries, 1), variants->items[0].trial.generic_work),
        1);
    candidate->gain_percent = 100 * gain * candidate->entries / MAX(specializer->program.total, 1);
    return policy_judge(&(Prospect){.gain_percent = candidate->gain_percent,
                                    .growth_percent = 100 * (double)candidate->added_bytes /
                                                      program_bytes(specializer),
                                    .local_gain = gain / entry_work,
                                    .miss_cost = guard_work / entry_work,
                                    .hit_rate = variants_coverage(variants)});
}

/* Drops the variants that the candidate is better off without. */
static Verdict settle_variants(const Specializer *specializer, Candidate *candidate)
{
    Verdict best = weigh(specializer, candidate, &candidate->variants);
    for (size_t i = candidate->variants.count;
         i-- > 0 && candidate->variants.count > 1 && !specializer->options->force;) {
        VariantList fewer = candidate->variants;
        memmove(&fewer.items[i], &fewer.items[i + 1], (--fewer.count - i) * sizeof(Variant));
        Verdict verdict = weigh(specializer, candidate, &fewer);
        if (verdict.score > best.score || best.refusal == REFUSAL_COSTLY_GUARD) {
            best = verdict;
            candidate->variants = fewer;
        }
    }
    best = weigh(specializer, candidate, &candidate->variants);
    if (specializer->options->force)
        best.refusal = candidate->annotated || candidate->variants.items[0].trial.clones.count
                           ? REFUSAL_NONE
                           : REFUSAL_NO_GAIN;
    return best;
}

static bool guards_parameters(const Candidate *candidate)
{
    for (size_t i = 0; candidate->annotated && i < MAX_SITE_OPERANDS; i++)
        if (candidate->variants.items[0].constants[i] &&
            LLVMIsAArgument(candidate->annotated->values[i]))
            return true;
    return false;
}

/* A guard on a function's parameters and a clone for them would win the same work twice. */
static bool overlaps(const Chooser *chooser, const Candidate *candidate)
{
    if (candidate->annotated &&
        map_get(&chooser->taken_blocks, map_key(candidate_guard_block(candidate))) != NO_INDEX)
        return true;
    for (size_t i = 0; i < candidate->region.count; i++)
        if (map_get(&chooser->taken_blocks, map_key(candidate->region.items[i])) != NO_INDEX)
            return true;
    if (is_call(candidate->anchor))
        return map_get(&chooser->guarded_parameters,
                       map_key(LLVMGetCalledValue(candidate->anchor))) != NO_INDEX;
    return false;
}

static void want_clones(Chooser *chooser, const Trial *trial)
{
    for (size_t i = 0; i < trial->clones.count; i++) {
        Clone *clone = chooser->specializer->clones.items[trial->clones.items[i]];
        if (clone->is_wanted)
            continue;
        clone->is_wanted = true;
        map_put(&chooser->arena, &chooser->cloned_functions, map_key(clone->function), 0);
        want_clones(chooser, &clone->trial);
    }
}

static Refusal try_to_take(Chooser *chooser, Candidate *candidate)
{
    Specializer *specializer = chooser->specializer;
    const Options *options = specializer->options;
    bool is_inside_clone =
        guards_parameters(candidate) && !is_call(candidate->anchor) &&
        map_get(&chooser->cloned_functions, map_key(candidate->function)) != NO_INDEX;
    if (overlaps(chooser, candidate) || is_inside_clone)
        return REFUSAL_OVERLAP;
    /* Clones that have been paid for since may have made it cheaper. */
    Refusal refusal = settle_variants(specializer, candidate).refusal;
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!options->force && (double)(chooser->spent_bytes + candidate->added_bytes) >
                               program_bytes(specializer) * options->max_growth_percent / 100)
        return REFUSAL_GROWTH;
    if (specializer->report->transformations >= options->bisect)
        return REFUSAL_BISECT;

    specializer->report->transformations++;
    chooser->spent_bytes += candidate->added_bytes;
    if (candidate->annotated)
        map_put(&chooser->arena, &chooser->taken_blocks, map_key(candidate_guard_block(candidate)),
                0);
    for (size_t i = 0; i < candidate->region.count; i++)
        map_put(&chooser->arena, &chooser->taken_blocks, map_key(candidate->region.items[i]), 0);
    if (guards_parameters(candidate) && !is_call(candidate->anchor))
        map_put(&chooser->arena, &chooser->guarded_parameters, map_key(candidate->function), 0);
    for (size_t i = 0; i < candidate->variants.count; i++)
        want_clones(chooser, &candidate->variants.items[i].trial);
    return REFUSAL_NONE;
}

IndexList choose_candidates(Specializer *specializer)
{
    Chooser chooser = {.specializer = specializer};
    Candidate *candidates = specializer->candidates.items;
    Ranked *ranked = ARENA_NEW(&chooser.arena, Ranked, specializer->candidates.count);
    size_t count = 0;
    for (uint32_t i = 0; i < specializer->candidates.count; i++)
        if (candidates[i].refusal == REFUSAL_NONE)
            ranked[count++] = (Ranked){candidates[i].work, i};
    qsort(ranked, count, sizeof *ranked, compare_ranked);

    for (size_t i = 0; i < count; i++) {
        Candidate *candidate = &candidates[ranked[i].candidate];
        if (trial_budget_is_spent(specializer)) {
            candidate->refusal = REFUSAL_EFFORT;
            continue;
        }
        try_variants(specializer, candidate);
        Candidate settled = *candidate;
        ranked[i].key = settle_variants(specializer, &settled).score;
    }
    qsort(ranked, count, sizeof *ranked, compare_ranked);

    IndexList chosen = {0};
    for (size_t i = 0; i < count; i++) {
        Candidate *candidate = &candidates[ranked[i].candidate];
        if (candidate->refusal == REFUSAL_NONE)
            candidate->refusal = try_to_take(&chooser, candidate);
        if (candidate->refusal == REFUSAL_NONE)
            VECTOR_PUSH(&specializer->arena, &chosen, ranked[i].candidate);
    }
    arena_release(&chooser.arena);
    return chosen;
}
