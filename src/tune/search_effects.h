/* What is believed about each choice's effect on the program's time, in percent. */
#ifndef TAILOR_TUNE_SEARCH_EFFECTS_H
#define TAILOR_TUNE_SEARCH_EFFECTS_H

#include "tune/random.h"
#include "tune/search.h"

typedef struct EffectsPrior EffectsPrior;
typedef struct Effects Effects;

typedef struct {
    double mean;
    double deviation;
} Forecast;

/* A variant's change against the baseline, and its standard error. */
typedef struct {
    IndexList combination;
    double change;
    double noise;
    bool same_binary; /* as the baseline, so that neither layout nor noise had a part */
} Observation;

/* What the predictions say before anything is timed. */
EffectsPrior *effects_prior(Arena *arena, const SearchChoice *choices, size_t count);
Effects *effects_learn(Arena *arena, const EffectsPrior *prior, const Observation *observations,
                       size_t count);
/* Becomes as certain as the result of a trial under way will make it. */
void effects_anticipate(Effects *effects, IndexList combination);

/* The change of a variant that has not been timed. */
double effects_expect(const Effects *effects, IndexList combination);
Forecast effects_forecast(const Effects *effects, IndexList combination);
/* The change of one that has, which includes the luck of its layout. */
double effects_judge(const Effects *effects, IndexList combination, double change, double noise);

/* Returns plausible effects, one for each choice. With a `boldness` of 1 they are as spread as the
 * beliefs are; with 0 they are the means. */
double *effects_draw(const Effects *effects, Random *random, double boldness);

#endif
