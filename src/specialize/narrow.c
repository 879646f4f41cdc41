#include "specialize/narrow.h"

#include "specialize/prospect.h"
#include "specialize/trial.h"
#include "specialize/variants.h"

/* An operand stays in the guard only if leaving it out loses more than this share of the gain:
 * each one makes the guard fail for more inputs. */
static const double NEGLIGIBLE_LOSS = 0.07;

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

void narrow_try_as_is(Specializer *specializer, Candidate *candidate)
{
    if (!candidate->annotated) {
        candidate->variants.count = 1;
        candidate->variants.items[0] =
            (Variant){.share = 1, .trial = trial_of_call(specializer, candidate->anchor)};
        return;
    }
    promise(specializer, candidate, &candidate->variants, NULL);
    try_rarer_variants(specializer, candidate, &candidate->variants);
}

void narrow_operands(Specializer *specializer, Candidate *candidate)
{
    if (!candidate->annotated) {
        narrow_try_as_is(specializer, candidate);
        return;
    }
    double best = promise(specializer, candidate, &candidate->variants, NULL);
    VariantList runner_up = {0};
    uint32_t runner_up_operands = 0;
    double second_best = 0;
    if (candidate->variants.items[0].trial.gain <= GUARD_WORK / 2.0)
        return;
    /* Operands are recorded in order of worth, so the last are the likeliest to go. */
    for (size_t i = MAX_SITE_OPERANDS; i-- > 0;) {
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
