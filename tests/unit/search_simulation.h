/* Made-up programs for the search, and two simple searches to compare it with. */
#ifndef TAILOR_TESTS_SEARCH_SIMULATION_H
#define TAILOR_TESTS_SEARCH_SIMULATION_H

#include "tune/random.h"
#include "tune/search.h"
#include "tune/search_space.h"

static const double NOISE_PERCENT = 0.5;

typedef struct {
    uint32_t first;
    uint32_t second;
    double percent;
} Interaction;

typedef struct {
    Arena *arena;
    uint64_t seed;
    Random noise;
    SearchChoice *choices;
    size_t count;
    SearchSpace space;
    double *effects;
    VECTOR(Interaction) interactions;
    double layout_percent;
    IndexList baseline;
} Program;

/* A site has up to three choices, which conflict. Work falls off with a site's rank, most sites
 * gain little of theirs, and some lose. `insight`, from 0 to 1, is how well the model tells which.
 */
static void add_site(Program *program, Random *random, size_t rank, double insight, size_t limit)
{
    double work = 30 * exp(0.5 * random_normal(random)) / pow((double)rank + 1, 1.2);
    double site_luck = random_normal(random);
    double site_error = random_normal(random);
    double scale = random_uniform(random) < 0.5 ? 0.15 : 0.02;
    size_t first = program->count;
    size_t ways = 1 + (size_t)(3 * random_uniform(random));
    for (; program->count < MIN(first + ways, limit); program->count++) {
        double luck = 0.8 * site_luck + 0.6 * random_normal(random);
        double error = 0.8 * site_error + 0.6 * random_normal(random);
        double guess = insight * luck + sqrt(1 - insight * insight) * error;
        program->effects[program->count] = work * scale * (luck - 0.3);
        SearchChoice *choice = &program->choices[program->count];
        *choice = (SearchChoice){
            .predicted_percent = work * 0.06 * (guess - 0.3),
            .work_percent = work,
            .function = arena_format(program->arena, "f%zu", rank),
        };
        for (size_t other = first; other < program->count; other++)
            VECTOR_PUSH(program->arena, &choice->conflicts, (uint32_t)other);
    }
}

static Program program_create(Arena *arena, uint64_t seed, size_t count, double insight)
{
    Random random = {.seed = seed};
    Program program = {
        .arena = arena,
        .seed = seed,
        .noise = {.seed = ~seed},
        .choices = ARENA_NEW(arena, SearchChoice, count),
        .effects = ARENA_NEW(arena, double, count),
        .layout_percent = 1,
    };
    for (size_t rank = 0; program.count < count; rank++)
        add_site(&program, &random, rank, insight, count);
    program.space = space_create(arena, program.choices, count);

    double hot = (double)MIN(count, 16);
    for (size_t i = 0; i < 6; i++) {
        uint32_t first = (uint32_t)(hot * random_uniform(&random));
        uint32_t second = (uint32_t)(hot * random_uniform(&random));
        double size = sqrt(fabs(program.effects[first] * program.effects[second]));
        VECTOR_PUSH(arena, &program.interactions,
                    (Interaction){first, second, size * random_normal(&random)});
    }

    double *costs = ARENA_NEW(arena, double, count);
    for (size_t i = 0; i < count; i++)
        costs[i] = program.choices[i].predicted_percent + 0.05;
    program.baseline = space_cheapest(&program.space, arena, costs);
    for (size_t i = 0; i < program.baseline.count; i++)
        program.choices[program.baseline.items[i]].in_baseline = true;
    return program;
}

static double true_time(const Program *program, IndexList combination)
{
    Random layout = {
        .seed = hash_bytes(program->seed, combination.items, combination.count * sizeof(uint32_t)),
    };
    double total = program->layout_percent * random_normal(&layout);
    for (size_t i = 0; i < combination.count; i++)
        total += program->effects[combination.items[i]];
    for (size_t i = 0; i < program->interactions.count; i++) {
        Interaction pair = program->interactions.items[i];
        if (combination_has(combination, pair.first) && combination_has(combination, pair.second))
            total += pair.percent;
    }
    return total;
}

static double true_change(const Program *program, IndexList combination)
{
    return true_time(program, combination) - true_time(program, program->baseline);
}

static double measure(Program *program, IndexList combination)
{
    return true_change(program, combination) + NOISE_PERCENT * random_normal(&program->noise);
}

/* Each search returns its winner after timing at most `budget` variants. */

static IndexList run_guided(Program *program, size_t budget, size_t batch)
{
    Search *search = search_create(program->arena, program->choices, program->count, SEARCH_GUIDED);
    IndexList *pending = ARENA_NEW(program->arena, IndexList, batch);
    for (size_t count = 1; count > 0; budget -= count) {
        count = 0;
        while (count < MIN(batch, budget) && search_propose(search, &pending[count]))
            count++;
        for (size_t i = 0; i < count; i++)
            search_record(search, pending[i], measure(program, pending[i]), NOISE_PERCENT);
    }
    SearchFinalist winner;
    return search_finalists(search, &winner, 1) ? winner.combination : program->baseline;
}

static IndexList run_random(Program *program, size_t budget)
{
    Random random = {.seed = program->seed + 1};
    double *costs = ARENA_NEW(program->arena, double, program->count);
    IndexList best = program->baseline;
    double best_change = 0;
    for (size_t trial = 0; trial < budget; trial++) {
        for (size_t i = 0; i < program->count; i++)
            costs[i] = random_normal(&random);
        IndexList combination = space_cheapest(&program->space, program->arena, costs);
        double change = measure(program, combination);
        if (change < best_change) {
            best = combination;
            best_change = change;
        }
    }
    return best;
}

/* Flips one choice at a time, those that cover most work first, and keeps a flip that measures
 * faster. */
static IndexList run_greedy(Program *program, size_t budget)
{
    double *costs = ARENA_NEW(program->arena, double, program->count);
    IndexList best = program->baseline;
    double best_change = 0;
    for (size_t trial = 0; trial < budget; trial++) {
        uint32_t flipped = (uint32_t)(trial % program->count);
        for (uint32_t i = 0; i < program->count; i++)
            costs[i] = combination_has(best, i) ? -1 : 1;
        costs[flipped] *= -100;
        IndexList combination = space_cheapest(&program->space, program->arena, costs);
        double change = measure(program, combination);
        if (change < best_change) {
            best = combination;
            best_change = change;
        }
    }
    return best;
}

#endif
