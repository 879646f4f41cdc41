/* Bayesian linear regression of variants' changes on the choices that they add or drop.
 *
 *     change = effects of the added choices - effects of the dropped ones
 *              + the variant's layout - the baseline's layout + noise
 *
 * The unknowns are the effects and the baseline's layout, which all results share. A variant's own
 * layout is noise that more pairs do not remove. Effects are correlated beforehand in two ways: the
 * model may be too bold or too timid for the whole program, and one function's choices are alike.
 *
 * Programs differ in how much layout matters and in how far the predictions are off. A few values
 * of both are tried, and those under which the results are likeliest are kept.
 *
 * Results are taken one at a time, as in a Kalman filter. The covariance is never formed: it is the
 * prior's minus one term for each result, so n results on p choices take n * p space and n * n * p
 * time. Draws pass a draw from the prior through the same updates (Matheron's rule).
 *
 * The constants were chosen on the made-up programs of tests/unit/search_simulation.h, where values
 * about half or twice as large lost at most a tenth of the gain.
 */
#include "tune/search_effects.h"

/* The share of a prediction that comes true, and how much that differs among programs. */
static const double TRUST = 0.6;
static const double TRUST_DEVIATION = 0.3;
/* An effect's deviation: these shares of the prediction and of the work covered, and a floor. */
static const double DEVIATION_OF_PREDICTION = 0.5;
static const double DEVIATION_OF_WORK = 0.12;
static const double LEAST_DEVIATION = 0.03;
static const double FUNCTION_CORRELATION = 0.3;
/* In deviations. That the baseline's policy took a choice speaks for it. */
static const double BASELINE_CREDIT = 0.1;
/* Between binaries that differ only in where their code lies. */
static const double LAYOUT_DEVIATION = 0.8;
/* Never below 1: a search that has found no effect yet must go on looking. */
static const double EFFECT_SCALES[] = {1, 2.5};
static const double LAYOUT_SCALES[] = {0.4, 1, 2.5};
/* Of a result that is not in yet, and of one that needed no timing. */
static const double USUAL_NOISE = 0.5;
static const double EXACT_NOISE = 0.05;

enum {
    /* Bounds the time that a proposal takes. Only exhaustive searches have more results. */
    MOST_UPDATES = 512,
};

/* An unknown is its mean plus three standard normal variables, each times its weight here. */
typedef struct {
    double mean;
    double own;
    double with_function;
    double with_program;
    uint32_t function; /* the first choice for the same function */
    bool in_baseline;
} Unknown;

struct EffectsPrior {
    Unknown *unknowns; /* the choices, then the baseline's layout */
    uint32_t count;
};

typedef struct {
    uint32_t unknown;
    double sign;
} Term;

typedef VECTOR(Term) Sum;

typedef struct {
    Sum sum;
    double noise_variance;
    double variance;    /* of the result, as foreseen before it came */
    double *covariance; /* of each unknown with the result, likewise */
} Update;

struct Effects {
    Arena *arena;
    const EffectsPrior *prior;
    double layout_deviation;
    double *means;
    VECTOR(Update) updates;
    double surprise; /* minus twice the logarithm of the results' likelihood */
};

static Unknown describe_choice(const SearchChoice *choice, uint32_t function)
{
    double deviation =
        sqrt(square(DEVIATION_OF_PREDICTION * choice->predicted_percent) +
             square(DEVIATION_OF_WORK * choice->work_percent) + square(LEAST_DEVIATION));
    return (Unknown){
        .mean = TRUST * choice->predicted_percent -
                (choice->in_baseline ? BASELINE_CREDIT * deviation : 0),
        .own = sqrt(1 - FUNCTION_CORRELATION) * deviation,
        .with_function = sqrt(FUNCTION_CORRELATION) * deviation,
        .with_program = TRUST_DEVIATION * choice->predicted_percent,
        .function = function,
        .in_baseline = choice->in_baseline,
    };
}

EffectsPrior *effects_prior(Arena *arena, const SearchChoice *choices, size_t count)
{
    EffectsPrior *prior = ARENA_NEW(arena, EffectsPrior, 1);
    *prior = (EffectsPrior){ARENA_NEW(arena, Unknown, count + 1), (uint32_t)count + 1};
    Map functions = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = choices[i].function ? hash_string(0, choices[i].function) : i;
        if (map_get(&functions, key) == NO_INDEX)
            map_put(arena, &functions, key, i);
        prior->unknowns[i] = describe_choice(&choices[i], map_get(&functions, key));
    }
    prior->unknowns[count] = (Unknown){.own = LAYOUT_DEVIATION, .in_baseline = true};
    return prior;
}

/* The unknowns by which a variant differs from the baseline. The last is the baseline's layout. */
static Sum difference(const EffectsPrior *prior, Arena *arena, IndexList combination)
{
    Sum sum = {0};
    size_t next = 0;
    for (uint32_t i = 0; i < prior->count; i++) {
        bool taken = next < combination.count && combination.items[next] == i;
        next += taken;
        if (taken != prior->unknowns[i].in_baseline)
            VECTOR_PUSH(arena, &sum, (Term){i, taken ? 1 : -1});
    }
    return sum;
}

static double evaluate(Sum sum, const double *values)
{
    double total = 0;
    for (size_t i = 0; i < sum.count; i++)
        total += sum.items[i].sign * values[sum.items[i].unknown];
    return total;
}

static void add_scaled(double *restrict to, const double *restrict values, double scale,
                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += scale * values[i];
}

static double *prior_covariance(const EffectsPrior *prior, Arena *arena, Sum sum)
{
    double *covariance = ARENA_NEW(arena, double, prior->count);
    double *functions = ARENA_NEW(arena, double, prior->count);
    double program = 0;
    for (size_t i = 0; i < sum.count; i++) {
        Term term = sum.items[i];
        const Unknown *unknown = &prior->unknowns[term.unknown];
        covariance[term.unknown] = term.sign * square(unknown->own);
        functions[unknown->function] += term.sign * unknown->with_function;
        program += term.sign * unknown->with_program;
    }
    for (uint32_t i = 0; i < prior->count; i++) {
        const Unknown *unknown = &prior->unknowns[i];
        covariance[i] +=
            unknown->with_function * functions[unknown->function] + unknown->with_program * program;
    }
    return covariance;
}

static void learn(Effects *effects, Sum sum, double result, double noise_variance)
{
    if (effects->updates.count == MOST_UPDATES)
        return;
    size_t count = effects->prior->count;
    double *covariance = prior_covariance(effects->prior, effects->arena, sum);
    for (size_t i = 0; i < effects->updates.count; i++) {
        const Update *earlier = &effects->updates.items[i];
        add_scaled(covariance, earlier->covariance,
                   -evaluate(sum, earlier->covariance) / earlier->variance, count);
    }
    Update update = {sum, noise_variance, evaluate(sum, covariance) + noise_variance, covariance};
    double miss = result - evaluate(sum, effects->means);
    add_scaled(effects->means, covariance, miss / update.variance, count);
    effects->surprise += log(update.variance) + square(miss) / update.variance;
    VECTOR_PUSH(effects->arena, &effects->updates, update);
}

static void observe(Effects *effects, Observation observation)
{
    Sum sum = difference(effects->prior, effects->arena, observation.combination);
    double variance = square(effects->layout_deviation) + square(observation.noise);
    if (observation.same_binary) {
        sum.count--; /* the baseline's layout */
        variance = square(EXACT_NOISE);
    }
    learn(effects, sum, observation.change, variance);
}

/* Beliefs before any result, if effects and layouts vary these times as much as usual. */
static Effects *suppose(Arena *arena, const EffectsPrior *usual, double effect_scale,
                        double layout_scale)
{
    EffectsPrior *prior = arena_copy(arena, usual, 1, sizeof *usual);
    prior->unknowns = arena_copy(arena, usual->unknowns, usual->count, sizeof(Unknown));
    Effects *effects = ARENA_NEW(arena, Effects, 1);
    *effects = (Effects){
        .arena = arena,
        .prior = prior,
        .layout_deviation = layout_scale * LAYOUT_DEVIATION,
        .means = ARENA_NEW(arena, double, prior->count),
        .surprise = square(log(effect_scale)) + square(log(layout_scale)),
    };
    for (uint32_t i = 0; i < prior->count; i++) {
        Unknown *unknown = &prior->unknowns[i];
        effects->means[i] = unknown->mean;
        unknown->own *= i + 1 < prior->count ? effect_scale : layout_scale;
        unknown->with_function *= effect_scale;
    }
    return effects;
}

Effects *effects_learn(Arena *arena, const EffectsPrior *prior, const Observation *observations,
                       size_t count)
{
    Effects *best = NULL;
    for (size_t i = 0; i < COUNT_OF(EFFECT_SCALES); i++) {
        for (size_t j = 0; j < COUNT_OF(LAYOUT_SCALES); j++) {
            Effects *effects = suppose(arena, prior, EFFECT_SCALES[i], LAYOUT_SCALES[j]);
            for (size_t k = 0; k < count; k++)
                observe(effects, observations[k]);
            if (!best || effects->surprise < best->surprise)
                best = effects;
        }
    }
    return best;
}

void effects_anticipate(Effects *effects, IndexList combination)
{
    observe(effects,
            (Observation){combination, effects_expect(effects, combination), USUAL_NOISE, false});
}

double effects_expect(const Effects *effects, IndexList combination)
{
    double total = 0;
    for (size_t i = 0; i < combination.count; i++)
        total += effects->means[combination.items[i]];
    for (uint32_t i = 0; i < effects->prior->count; i++)
        if (effects->prior->unknowns[i].in_baseline)
            total -= effects->means[i];
    return total;
}

Forecast effects_forecast(const Effects *effects, IndexList combination)
{
    Arena scratch = {0};
    Sum sum = difference(effects->prior, &scratch, combination);
    double variance = square(effects->layout_deviation) +
                      evaluate(sum, prior_covariance(effects->prior, &scratch, sum));
    for (size_t i = 0; i < effects->updates.count; i++) {
        const Update *update = &effects->updates.items[i];
        variance -= square(evaluate(sum, update->covariance)) / update->variance;
    }
    Forecast forecast = {evaluate(sum, effects->means), sqrt(variance)};
    arena_release(&scratch);
    return forecast;
}

double effects_judge(const Effects *effects, IndexList combination, double change, double noise)
{
    double expected = effects_expect(effects, combination);
    double layout_variance = square(effects->layout_deviation);
    double layout_share = layout_variance / (layout_variance + square(noise));
    return expected + layout_share * (change - expected);
}

double *effects_draw(const Effects *effects, Random *random, double boldness)
{
    const EffectsPrior *prior = effects->prior;
    double *draw = ARENA_NEW(effects->arena, double, prior->count);
    double *functions = ARENA_NEW(effects->arena, double, prior->count);
    double program = random_normal(random);
    for (uint32_t i = 0; i < prior->count; i++) {
        const Unknown *unknown = &prior->unknowns[i];
        if (unknown->function == i)
            functions[i] = random_normal(random);
        draw[i] = unknown->own * random_normal(random) +
                  unknown->with_function * functions[unknown->function] +
                  unknown->with_program * program;
    }
    for (size_t i = 0; i < effects->updates.count; i++) {
        const Update *update = &effects->updates.items[i];
        double result =
            evaluate(update->sum, draw) + sqrt(update->noise_variance) * random_normal(random);
        add_scaled(draw, update->covariance, -result / update->variance, prior->count);
    }
    for (uint32_t i = 0; i < prior->count; i++)
        draw[i] = effects->means[i] + boldness * draw[i];
    return draw;
}
