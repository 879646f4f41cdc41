/* Bayesian optimization over combinations of specializations.
 *
 * A link is dear and one choice's effect is often below the noise, so each variant changes many
 * choices at once, and a regression (search_effects.c) tells their effects apart. To propose, it
 * draws plausible effects several times, takes the best combination under each draw (Thompson
 * sampling), and of those picks the one with the greatest expected improvement over the best
 * variant so far (Jones, Schonlau and Welch, 1998). Trials under way count as having come out as
 * expected, which spreads a batch out.
 *
 * Beliefs are rebuilt from the list of attempts for each answer, and random numbers are seeded by
 * its length, so the list is the only state.
 */
#include "tune/search.h"

#include "tune/search_blame.h"
#include "tune/search_effects.h"
#include "tune/search_space.h"

#include <assert.h>

/* A choice must save this much of the time to be worth its code. */
static const double SIZE_COST_PERCENT = 0.02;
/* A variant that is expected to improve on the best one by less is not worth a link. */
static const double LEAST_IMPROVEMENT_PERCENT = 0.005;
/* Draws go from the means to this spread. In simulation, 0.7 to 1.5 do equally well. */
static const double MOST_BOLDNESS = 1.2;

enum {
    /* In simulation, 12 draws find 3% less gain than 32. */
    DRAWS = 32,
};

typedef enum {
    ATTEMPT_PENDING,
    ATTEMPT_TIMED,
    ATTEMPT_LIKE_BASELINE,
    ATTEMPT_REJECTED,
    ATTEMPT_SKIPPED,
} AttemptState;

typedef struct {
    IndexList combination;
    AttemptState state;
    double change_percent;
    double noise_percent;
} Attempt;

struct Search {
    Arena *arena;
    SearchMode mode;
    SearchSpace space;
    EffectsPrior *prior;
    CombinationList all;      /* when exhaustive */
    VECTOR(Attempt) attempts; /* the first is the baseline */
    Map attempt_indices;      /* by the hash of the combination */
};

/* The making of one guided proposal. */
typedef struct {
    Search *search;
    Arena *arena;
    Effects *effects;
    Blame blame;
    double score_to_beat;
    IndexList best;
    double best_promise;
} Proposal;

static uint64_t combination_key(IndexList combination)
{
    return hash_bytes(0, combination.items, combination.count * sizeof(uint32_t));
}

static bool is_known(const Search *search, IndexList combination)
{
    return map_get(&search->attempt_indices, combination_key(combination)) != NO_INDEX;
}

static Attempt *set_state(Search *search, IndexList combination, AttemptState state)
{
    uint64_t key = combination_key(combination);
    if (!is_known(search, combination)) {
        map_put(search->arena, &search->attempt_indices, key, (uint32_t)search->attempts.count);
        VECTOR_PUSH(search->arena, &search->attempts,
                    (Attempt){.combination = combination_copy(search->arena, combination)});
    }
    Attempt *attempt = &search->attempts.items[map_get(&search->attempt_indices, key)];
    attempt->state = state;
    return attempt;
}

size_t search_count(const SearchChoice *choices, size_t count)
{
    Arena arena = {0};
    SearchSpace space = space_create(&arena, choices, count);
    CombinationList all;
    bool complete = space_enumerate(&space, &arena, SEARCH_MOST_EXHAUSTIVE + 1, &all);
    arena_release(&arena);
    return complete ? all.count - 1 : SEARCH_MOST_EXHAUSTIVE + 1;
}

Search *search_create(Arena *arena, const SearchChoice *choices, size_t count, SearchMode mode)
{
    Search *search = ARENA_NEW(arena, Search, 1);
    search->arena = arena;
    search->mode = mode;
    search->space = space_create(arena, choices, count);
    search->prior = effects_prior(arena, choices, count);
    if (mode == SEARCH_EXHAUSTIVE) {
        assert(search_count(choices, count) <= SEARCH_MOST_EXHAUSTIVE);
        space_enumerate(&search->space, arena, SEARCH_MOST_EXHAUSTIVE + 1, &search->all);
    }
    IndexList baseline = {0};
    for (uint32_t i = 0; i < count; i++)
        if (choices[i].in_baseline)
            VECTOR_PUSH(arena, &baseline, i);
    set_state(search, baseline, ATTEMPT_LIKE_BASELINE);
    return search;
}

void search_record(Search *search, IndexList combination, double change_percent,
                   double noise_percent)
{
    bool like_baseline = change_percent == 0 && noise_percent == 0;
    Attempt *attempt =
        set_state(search, combination, like_baseline ? ATTEMPT_LIKE_BASELINE : ATTEMPT_TIMED);
    attempt->change_percent = change_percent;
    attempt->noise_percent = noise_percent;
}

void search_reject(Search *search, IndexList combination)
{
    set_state(search, combination, ATTEMPT_REJECTED);
}

void search_skip(Search *search, IndexList combination)
{
    set_state(search, combination, ATTEMPT_SKIPPED);
}

void search_expect(Search *search, IndexList combination)
{
    if (!is_known(search, combination))
        set_state(search, combination, ATTEMPT_PENDING);
}

static Effects *learn_effects(const Search *search, Arena *arena)
{
    VECTOR(Observation) observations = {0};
    for (size_t i = 1; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.items[i];
        bool same_binary = attempt->state == ATTEMPT_LIKE_BASELINE;
        if (attempt->state == ATTEMPT_TIMED || same_binary)
            VECTOR_PUSH(arena, &observations,
                        (Observation){attempt->combination, attempt->change_percent,
                                      attempt->noise_percent, same_binary});
    }
    return effects_learn(arena, search->prior, observations.items, observations.count);
}

static Blame find_blame(const Search *search, Arena *arena)
{
    CombinationList rejected = {0};
    bool *worked = ARENA_NEW(arena, bool, search->space.count);
    for (size_t i = 0; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.items[i];
        if (attempt->state == ATTEMPT_REJECTED)
            VECTOR_PUSH(arena, &rejected, attempt->combination);
        else if (attempt->state == ATTEMPT_TIMED || attempt->state == ATTEMPT_LIKE_BASELINE)
            for (size_t j = 0; j < attempt->combination.count; j++)
                worked[attempt->combination.items[j]] = true;
    }
    return blame_assign(arena, rejected, worked);
}

/* What the search minimizes. */
static double score(IndexList combination, double change_percent)
{
    return change_percent + SIZE_COST_PERCENT * (double)combination.count;
}

static double judge(const Effects *effects, const Attempt *attempt)
{
    return effects_judge(effects, attempt->combination, attempt->change_percent,
                         attempt->noise_percent);
}

static double best_score(const Search *search, const Effects *effects)
{
    double best = score(search->attempts.items[0].combination, 0);
    for (size_t i = 1; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.items[i];
        if (attempt->state == ATTEMPT_TIMED)
            best = fmin(best, score(attempt->combination, judge(effects, attempt)));
        else if (attempt->state == ATTEMPT_PENDING)
            best = fmin(best,
                        score(attempt->combination, effects_expect(effects, attempt->combination)));
    }
    return best;
}

/* The mean of max(X, 0) for a normal X. */
static double expected_excess(double mean, double deviation)
{
    double z = mean / deviation;
    return mean * erfc(-z * M_SQRT1_2) / 2 + deviation * exp(-z * z / 2) / sqrt(2 * M_PI);
}

static void consider(Proposal *proposal, IndexList combination)
{
    if (is_known(proposal->search, combination))
        return;
    Forecast forecast = effects_forecast(proposal->effects, combination);
    double lead = proposal->score_to_beat - score(combination, forecast.mean);
    double promise = expected_excess(lead, forecast.deviation) *
                     blame_chance_to_work(&proposal->blame, combination);
    if (promise > proposal->best_promise) {
        proposal->best = combination;
        proposal->best_promise = promise;
    }
}

static IndexList draw_combination(const Proposal *proposal, Random *random, double boldness)
{
    const SearchSpace *space = &proposal->search->space;
    double *costs = effects_draw(proposal->effects, random, boldness);
    for (size_t choice = 0; choice < space->count; choice++)
        costs[choice] += SIZE_COST_PERCENT;
    blame_rule_out(&proposal->blame, random, costs);
    return space_cheapest(space, proposal->arena, costs);
}

/* Drops `choice` from `combination`, or adds it in place of those that it conflicts with. */
static IndexList toggle(const Proposal *proposal, IndexList combination, uint32_t choice)
{
    const SearchSpace *space = &proposal->search->space;
    IndexList result = {0};
    bool to_add = !combination_has(combination, choice);
    for (size_t i = 0; i < combination.count; i++) {
        uint32_t other = combination.items[i];
        if (to_add && choice < other) {
            VECTOR_PUSH(proposal->arena, &result, choice);
            to_add = false;
        }
        if (other != choice && !combination_has(space->conflicts[choice], other))
            VECTOR_PUSH(proposal->arena, &result, other);
    }
    if (to_add)
        VECTOR_PUSH(proposal->arena, &result, choice);
    return result;
}

static void consider_candidates(Proposal *proposal)
{
    Random random = {.seed = proposal->search->attempts.count};
    for (size_t i = 0; i < DRAWS; i++)
        consider(proposal, draw_combination(proposal, &random, MOST_BOLDNESS * (double)i / DRAWS));
    if (proposal->best_promise >= LEAST_IMPROVEMENT_PERCENT)
        return;
    /* Draws keep giving known combinations once beliefs are firm, or when the choices are few. */
    IndexList centre = draw_combination(proposal, &random, 0);
    for (uint32_t choice = 0; choice < proposal->search->space.count; choice++)
        consider(proposal, toggle(proposal, centre, choice));
}

static bool propose_guided(Search *search, Arena *arena, IndexList *combination)
{
    Effects *effects = learn_effects(search, arena);
    Proposal proposal = {
        .search = search,
        .arena = arena,
        .effects = effects,
        .blame = find_blame(search, arena),
        .score_to_beat = best_score(search, effects),
    };
    for (size_t i = 0; i < search->attempts.count; i++)
        if (search->attempts.items[i].state == ATTEMPT_PENDING)
            effects_anticipate(effects, search->attempts.items[i].combination);
    consider_candidates(&proposal);
    *combination = proposal.best;
    return proposal.best_promise >= LEAST_IMPROVEMENT_PERCENT;
}

/* Even combinations with a suspect are tried, but last. */
static bool propose_exhaustive(const Search *search, Arena *arena, IndexList *combination)
{
    Effects *effects = learn_effects(search, arena);
    Blame blame = find_blame(search, arena);
    double best = INFINITY;
    bool best_is_doomed = true;
    for (size_t i = 0; i < search->all.count; i++) {
        IndexList candidate = search->all.items[i];
        if (is_known(search, candidate))
            continue;
        double expected = score(candidate, effects_expect(effects, candidate));
        bool doomed = blame_chance_to_work(&blame, candidate) == 0;
        if (doomed == best_is_doomed ? expected < best : best_is_doomed) {
            *combination = candidate;
            best = expected;
            best_is_doomed = doomed;
        }
    }
    return best < INFINITY;
}

bool search_propose(Search *search, IndexList *combination)
{
    Arena scratch = {0};
    IndexList best = {0};
    bool found = search->mode == SEARCH_EXHAUSTIVE ? propose_exhaustive(search, &scratch, &best)
                                                   : propose_guided(search, &scratch, &best);
    if (found)
        *combination = set_state(search, best, ATTEMPT_PENDING)->combination;
    arena_release(&scratch);
    return found;
}

size_t search_finalists(Search *search, SearchFinalist *finalists, size_t most)
{
    Arena scratch = {0};
    Effects *effects = learn_effects(search, &scratch);
    size_t count = 0;
    for (size_t i = 1; i < search->attempts.count; i++) {
        const Attempt *attempt = &search->attempts.items[i];
        if (attempt->state != ATTEMPT_TIMED)
            continue;
        SearchFinalist finalist = {attempt->combination, judge(effects, attempt)};
        if (finalist.expected_percent >= 0)
            continue;
        double its_score = score(finalist.combination, finalist.expected_percent);
        size_t place = count;
        for (; place > 0; place--) {
            SearchFinalist ahead = finalists[place - 1];
            if (score(ahead.combination, ahead.expected_percent) <= its_score)
                break;
            if (place < most)
                finalists[place] = ahead;
        }
        if (place < most)
            finalists[place] = finalist;
        count = MIN(count + 1, most);
    }
    arena_release(&scratch);
    return count;
}
