/* A variant's change is taken to be the sum of its choices' effects, plus an offset for the
 * workload, since all its variants share the luck of one baseline binary. The effects are found by
 * ridge regression, one at a time until they settle.
 */
#include "train/examples.h"

enum {
    SWEEPS = 60,
};

/* Standard deviations. The first is by how much two layouts of the same code differ in time. */
static const double LAYOUT_PERCENT = 1.0;
static const double LOCAL_CHANGE = 0.25;
/* What no feature explains. It keeps a few large choices from outweighing all the rest. */
static const double LOCAL_SCATTER = 0.08;
/* A choice that doubles the time is refused no more firmly than one that adds this. */
static const double WORST_LOCAL_CHANGE = 0.4;

typedef struct {
    IndexList variants;
    double spread; /* expected beforehand */
    double value;
} Effect;

typedef struct {
    double mean;
    double precision;
} Evidence;

/* What the variants say of one effect, given all the others. */
static Evidence evidence_for(const Timings *timings, const double *residuals, const Effect *effect)
{
    Evidence evidence = {0};
    for (size_t i = 0; i < effect->variants.count; i++) {
        uint32_t variant = effect->variants.items[i];
        double precision =
            1 / (square(timings->variants.items[variant].noise_percent) + square(LAYOUT_PERCENT));
        evidence.mean += precision * (residuals[variant] + effect->value);
        evidence.precision += precision;
    }
    evidence.mean /= evidence.precision;
    return evidence;
}

static void refit(const Timings *timings, double *residuals, Effect *effect)
{
    Evidence evidence = evidence_for(timings, residuals, effect);
    double trust = evidence.precision * square(effect->spread);
    double value = evidence.mean * trust / (trust + 1);
    for (size_t i = 0; i < effect->variants.count; i++)
        residuals[effect->variants.items[i]] -= value - effect->value;
    effect->value = value;
}

ExampleList examples_of(Arena *arena, const Timings *timings, IndexList variants)
{
    size_t choice_count = timings->choices.count;
    size_t count = choice_count + timings->workload_count;
    Effect *effects = ARENA_NEW(arena, Effect, count);
    for (size_t i = 0; i < count; i++)
        effects[i].spread = i < choice_count ? LOCAL_CHANGE * timings->choices.items[i].work_percent
                                             : LAYOUT_PERCENT;
    double *residuals = ARENA_NEW(arena, double, timings->variants.count);
    for (size_t i = 0; i < variants.count; i++) {
        const TimedVariant *variant = &timings->variants.items[variants.items[i]];
        residuals[variants.items[i]] = variant->change_percent;
        VECTOR_PUSH(arena, &effects[choice_count + variant->workload].variants, variants.items[i]);
        for (size_t j = 0; j < variant->choices.count; j++)
            VECTOR_PUSH(arena, &effects[variant->choices.items[j]].variants, variants.items[i]);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (size_t i = 0; i < count; i++)
            if (effects[i].variants.count)
                refit(timings, residuals, &effects[i]);

    ExampleList examples = {0};
    for (size_t i = 0; i < choice_count; i++) {
        const TimedChoice *choice = &timings->choices.items[i];
        if (!effects[i].variants.count || choice->work_percent <= 0)
            continue;
        Evidence evidence = evidence_for(timings, residuals, &effects[i]);
        double variance = 1 / (evidence.precision * square(choice->work_percent));
        VECTOR_PUSH(
            arena, &examples,
            (Example){choice,
                      MIN(MAX(evidence.mean / choice->work_percent, -1), WORST_LOCAL_CHANGE),
                      1 / (variance + square(LOCAL_SCATTER))});
    }
    return examples;
}
