/* Compiling a function once for each pattern in it would take too long. So a round compiles each
 * host once, with all of its extents replaced, and shares out the difference from the estimates.
 * Hosts that did not shrink and patterns that did not pay are dropped, and the hosts that this
 * changes are compiled again.
 */
#include "region/regions.h"

#include "cost/scratch.h"
#include "pipeline/stage.h"
#include "region/hosts.h"
#include "region/outline.h"
#include "region/replace.h"
#include "region/select.h"
#include "shrink/stack.h"
#include "llvm/ir.h"

typedef struct {
    uint32_t rounds;
    uint32_t trials;           /* of one round */
    uint32_t compiled_percent; /* of the module, for all rounds */
} Effort;

static const Effort EFFORTS[] = {{1, 1, 50}, {2, 2, 260}, {8, 4, 700}};

typedef struct {
    uint32_t pattern;
    uint32_t extent;
    int64_t saving; /* its share of what the host saved */
} Place;

typedef struct {
    uint32_t index;
    LLVMValueRef function;
    VECTOR(Place) places;
    int64_t estimate;
    TrueSize before;
    TrueSize after;
    bool is_tried; /* with these very places */
} Trial;

typedef struct {
    LLVMValueRef function; /* NULL once the pattern is dropped */
    TrueSize size;
    uint32_t places;
    int64_t saving;
} Shared;

typedef struct {
    Arena arena;
    Shrinker *shrinker;
    Chart chart;
    PatternList patterns;
    Shared *shared;
    Trial *trials; /* one for each host */
} Round;

/* Names each `trial`. */
#define FOR_EACH_TRIAL(round)                                                                      \
    for (Trial *trial = (round)->trials; trial < (round)->trials + (round)->chart.hosts.count;     \
         trial++)

static int64_t estimate_of(const Round *round, const Place *place)
{
    return round->patterns.items[place->pattern].savings[place->extent];
}

static void add_places(Round *round)
{
    round->trials = ARENA_NEW(&round->arena, Trial, round->chart.hosts.count);
    round->shared = ARENA_NEW(&round->arena, Shared, round->patterns.count);
    for (uint32_t i = 0; i < round->chart.hosts.count; i++)
        round->trials[i] = (Trial){.index = i, .function = round->chart.hosts.items[i].function};
    for (uint32_t i = 0; i < round->patterns.count; i++) {
        const Pattern *pattern = &round->patterns.items[i];
        for (uint32_t j = 0; j < pattern->extent_count; j++) {
            Trial *trial =
                &round->trials[chart_item(&round->chart, pattern->extents[j]->nodes[0].item)->host];
            VECTOR_PUSH(&round->arena, &trial->places, (Place){i, j, pattern->savings[j]});
            trial->estimate +=
                pattern->gain * pattern->savings[j] / MAX(pattern->gain + pattern->body_bytes, 1);
        }
    }
}

static void keep_affordable(Round *round, uint64_t budget)
{
    BidList bids = {0};
    FOR_EACH_TRIAL (round)
        if (trial->places.count)
            VECTOR_PUSH(&round->arena, &bids,
                        (Bid){.function = trial->function, .gain = trial->estimate});
    hosts_accept_bids(round->shrinker, bids, budget);
    size_t next = 0;
    FOR_EACH_TRIAL (round) {
        if (!trial->places.count || next == bids.count)
            continue;
        if (!bids.items[next].is_accepted)
            trial->places.count = 0;
        next++;
    }
}

static void add_up(Round *round)
{
    for (size_t i = 0; i < round->patterns.count; i++) {
        round->shared[i].places = 0;
        round->shared[i].saving = 0;
    }
    FOR_EACH_TRIAL (round) {
        for (size_t i = 0; i < trial->places.count; i++) {
            round->shared[trial->places.items[i].pattern].places++;
            round->shared[trial->places.items[i].pattern].saving += trial->places.items[i].saving;
        }
    }
}

static bool pays(const Round *round, const Shared *shared)
{
    return shared->function && shared->places > 1 &&
           (round->shrinker->options->force || shared->saving > (int64_t)shared->size.bytes);
}

static int64_t frame_growth(const Trial *trial)
{
    return trial->is_tried ? (int64_t)trial->after.frame_bytes - (int64_t)trial->before.frame_bytes
                           : 0;
}

/* While the shared function runs, or anything that it calls. */
static int64_t added_stack(const Round *round, const Trial *trial, const Place *place)
{
    return (int64_t)round->shared[place->pattern].size.frame_bytes +
           round->shrinker->target.pointer_bytes + frame_growth(trial);
}

static bool fits_stack(const Round *round, const Trial *trial, const Place *place)
{
    return stack_may_grow(round->shrinker->options, trial->function, false,
                          added_stack(round, trial, place));
}

/* Returns whether any host has lost some of its places and kept others. */
static bool drop_losers(Round *round)
{
    bool changed = false;
    add_up(round);
    FOR_EACH_TRIAL (round) {
        size_t kept = 0;
        for (size_t i = 0; i < trial->places.count; i++) {
            const Place *place = &trial->places.items[i];
            if (pays(round, &round->shared[place->pattern]) && fits_stack(round, trial, place))
                trial->places.items[kept++] = *place;
        }
        trial->is_tried &= kept == trial->places.count;
        changed |= kept && !trial->is_tried;
        trial->places.count = kept;
    }
    return changed;
}

static void measure_shared(Round *round)
{
    add_up(round);
    ValueList functions = {0};
    for (size_t i = 0; i < round->patterns.count; i++) {
        Shared *shared = &round->shared[i];
        const Pattern *pattern = &round->patterns.items[i];
        if (shared->places > 1 &&
            (round->shrinker->options->force || shared->saving > pattern->body_bytes))
            shared->function = outline_build(round->shrinker, &round->chart, pattern, NULL);
        if (shared->function)
            VECTOR_PUSH(&round->arena, &functions, shared->function);
    }
    const TrueSize *sizes = shrinker_measure(round->shrinker, &round->arena, functions);
    for (size_t i = 0; i < round->patterns.count; i++)
        if (round->shared[i].function)
            round->shared[i].size = *sizes++;
}

static bool replace_places(Round *round, const Trial *trial, LLVMValueRef function)
{
    Replacement *replacements = ARENA_NEW(&round->arena, Replacement, trial->places.count);
    size_t count = 0;
    for (size_t i = 0; i < trial->places.count; i++) {
        const Place *place = &trial->places.items[i];
        if (round->shared[place->pattern].function)
            replacements[count++] =
                (Replacement){&round->patterns.items[place->pattern], place->extent,
                              round->shared[place->pattern].function};
    }
    return !count || replace_extents(&round->chart, function, replacements, count);
}

static void share_saving(const Round *round, Trial *trial)
{
    int64_t estimate = 0;
    int64_t weight = 0;
    for (size_t i = 0; i < trial->places.count; i++) {
        const Place *place = &trial->places.items[i];
        estimate += estimate_of(round, place);
        weight += round->patterns.items[place->pattern].extents[place->extent]->bytes + 1;
    }
    int64_t error = (int64_t)trial->before.bytes - (int64_t)trial->after.bytes - estimate;
    for (size_t i = 0; i < trial->places.count; i++) {
        Place *place = &trial->places.items[i];
        int64_t own = round->patterns.items[place->pattern].extents[place->extent]->bytes + 1;
        int64_t share = error * own / weight;
        place->saving = estimate_of(round, place) + share;
        error -= share;
        weight -= own;
    }
}

static void try_hosts(Round *round)
{
    Scratch scratch = scratch_begin(round->shrinker->module);
    ValueList functions = {0};
    FOR_EACH_TRIAL (round) {
        if (trial->is_tried || !trial->places.count)
            continue;
        LLVMValueRef copy = bridge_function_copy(trial->function);
        if (!replace_places(round, trial, copy)) {
            hosts_refuse_copy(round->shrinker, trial->function, copy);
            trial->places.count = 0;
            continue;
        }
        VECTOR_PUSH(&round->arena, &functions, trial->function);
        VECTOR_PUSH(&round->arena, &functions, copy);
    }
    const TrueSize *sizes = shrinker_measure(round->shrinker, &round->arena, functions);
    scratch_discard(&scratch);
    FOR_EACH_TRIAL (round) {
        if (trial->is_tried || !trial->places.count)
            continue;
        trial->before = sizes[0];
        trial->after = sizes[1];
        trial->is_tried = true;
        share_saving(round, trial);
        if (!hosts_accept_copy(round->shrinker, trial->function,
                               round->chart.hosts.items[trial->index].is_recursive, sizes))
            trial->places.count = 0;
        sizes += 2;
    }
}

static void record(Round *round, uint32_t index)
{
    const Pattern *pattern = &round->patterns.items[index];
    const Shared *shared = &round->shared[index];
    ValueList hosts = {0};
    for (uint32_t i = 0; i < pattern->extent_count; i++) {
        const Trial *trial =
            &round->trials[chart_item(&round->chart, pattern->extents[i]->nodes[0].item)->host];
        if (trial->places.count &&
            (!hosts.count || hosts.items[hosts.count - 1] != trial->function))
            VECTOR_PUSH(&round->arena, &hosts, trial->function);
    }
    uint64_t bytes = (uint64_t)pattern->extents[0]->bytes * shared->places;
    bytes = MAX(bytes, (uint64_t)MAX(shared->saving, 0));
    shrinker_record(
        round->shrinker,
        (ReportRewrite){.kind = "region",
                        .shared = name_of(shared->function),
                        .places = shared->places,
                        .bytes_before = bytes,
                        .bytes_after = bytes - (uint64_t)shared->saving + shared->size.bytes},
        hosts);
}

/* A shared function answers for all that its callers have added. */
static void note_stack(const Round *round, const Trial *trial)
{
    int64_t before = stack_added(trial->function);
    int64_t most = 0;
    for (size_t i = 0; i < trial->places.count; i++) {
        const Place *place = &trial->places.items[i];
        if (round->shared[place->pattern].function)
            most = MAX(most, added_stack(round, trial, place));
    }
    stack_note(trial->function, before + most);
    for (size_t i = 0; i < trial->places.count; i++)
        if (round->shared[trial->places.items[i].pattern].function)
            stack_note(round->shared[trial->places.items[i].pattern].function, before + most);
}

/* Returns whether another round may follow. */
static bool commit(Round *round)
{
    Shrinker *shrinker = round->shrinker;
    add_up(round);
    int64_t saving = 0;
    for (size_t i = 0; i < round->patterns.count; i++)
        if (round->shared[i].places)
            saving += round->shared[i].saving - (int64_t)round->shared[i].size.bytes;
    if (saving <= 0 && !shrinker->options->force)
        return false;
    Stage *stage = shrinker->options->stage;
    bool goes_on = true;
    uint32_t first = shrinker->report->transformations;
    for (uint32_t i = 0; i < round->patterns.count; i++) {
        Shared *shared = &round->shared[i];
        const char *suffix =
            arena_format(&round->arena, REGION_INFIX "%u", shrinker->report->transformations + 1);
        bool is_wanted = shared->places && !shrinker_is_done(shrinker);
        bool is_admitted = is_wanted && stage_admits(stage);
        /* Another round would only find it again. */
        goes_on &= is_admitted == is_wanted;
        shared->function =
            is_admitted ? outline_build(shrinker, &round->chart, &round->patterns.items[i], suffix)
                        : NULL;
        if (shared->function)
            record(round, i);
    }
    FOR_EACH_TRIAL (round)
        note_stack(round, trial);
    FOR_EACH_TRIAL (round) {
        if (!replace_places(round, trial, trial->function)) {
            stage_fail(stage);
            return false;
        }
    }
    return goes_on && shrinker->report->transformations > first;
}

static bool run_round(Shrinker *shrinker, Effort effort, uint64_t budget)
{
    Round round = {.shrinker = shrinker};
    chart_build(&round.chart, shrinker);
    round.patterns = select_patterns(&round.chart, &round.arena);
    add_places(&round);
    keep_affordable(&round, budget);

    Scratch scratch = scratch_begin(shrinker->module);
    measure_shared(&round);
    drop_losers(&round);
    for (uint32_t trial = 1;; trial++) {
        try_hosts(&round);
        if (trial == effort.trials || !drop_losers(&round))
            break;
    }
    scratch_discard(&scratch);
    /* Now a host keeps all of its places or none, so that what is committed has been measured. */
    FOR_EACH_TRIAL (&round)
        for (size_t i = 0; i < trial->places.count; i++)
            if (!fits_stack(&round, trial, &trial->places.items[i]))
                trial->places.count = 0;
    bool changed = commit(&round);
    chart_destroy(&round.chart);
    arena_release(&round.arena);
    return changed;
}

void regions_merge(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    Effort effort = EFFORTS[options->effort - 1];
    uint64_t budget = shrinker_budget(shrinker, effort.compiled_percent);
    bool goes_on = options->merge && options->regions;
    for (uint32_t i = 0; goes_on && i < effort.rounds && !shrinker_is_done(shrinker); i++)
        goes_on = run_round(shrinker, effort, budget) && !shrinker_is_tired(shrinker, budget);
}
