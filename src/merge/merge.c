/* The search: identical functions, then functions of one structure, then similar ones. The cheaper
 * kinds come first because they leave less behind: no dispatch, or no new arguments at all. Small
 * functions that are left over are bundled last.
 */
#include "merge/merge.h"

#include "merge/effort.h"
#include "merge/estimate.h"
#include "merge/fold.h"
#include "merge/identical.h"
#include "merge/record.h"
#include "merge/settle.h"
#include "merge/similar.h"
#include "shrink/stack.h"
#include "support/hash.h"

#include <stdlib.h>

enum {
    /* A round finds far less than the one before, but indexes the whole module again. So that one
     * must also have paid for compiling this part of the module. */
    ROUND_WORK_DIVISOR = 4,
    /* How far the savings of a later round may lag behind its price. */
    MOST_ARREARS_BYTES = 200,
    SELECTIVE_EFFORT = 2,
};

/* Open candidates that share a key, in module order. */
typedef struct {
    IndexList members;
    uint32_t height;
    bool has_news; /* a member has changed since the last search */
} Class;

typedef VECTOR(Class) ClassList;

typedef struct {
    uint64_t rank;
    uint32_t candidate;
} Ranked;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->candidate, b->candidate);
}

/* Callees first: merging them can leave their callers with less to differ in. */
static int compare_classes(const void *left, const void *right)
{
    const Class *a = left;
    const Class *b = right;
    return a->height != b->height ? COMPARE(a->height, b->height)
                                  : COMPARE(a->members.items[0], b->members.items[0]);
}

/* Starts a phase. */
static void survey(Merger *merger)
{
    for (uint32_t i = 0; i < merger->candidates.count; i++) {
        if (merger_is_open(merger, i))
            merger_sketch(merger, i);
        merger_drop_bodies(merger);
    }
    fold_index(merger);
}

static ClassList find_classes(Merger *merger, Arena *arena, bool by_identity, uint32_t since)
{
    ClassList classes = {ARENA_NEW(arena, Class, merger->candidates.count), 0,
                         merger->candidates.count};
    Map by_key = {0};
    for (uint32_t i = 0; i < merger->candidates.count; i++) {
        if (!merger_is_open(merger, i))
            continue;
        const Sketch *sketch = merger_sketch(merger, i);
        uint32_t key = by_identity ? sketch->identity : sketch->structure;
        if (map_get(&by_key, key) == NO_INDEX)
            map_put(arena, &by_key, key, (uint32_t)classes.count++);
        Class *class = &classes.items[map_get(&by_key, key)];
        VECTOR_PUSH(arena, &class->members, i);
        class->height = MAX(class->height, merger_at(merger, i)->height);
        class->has_news |= merger_at(merger, i)->changed_at >= since;
    }
    size_t kept = 0;
    for (size_t i = 0; i < classes.count; i++)
        if (classes.items[i].members.count > 1 && classes.items[i].has_news)
            classes.items[kept++] = classes.items[i];
    classes.count = kept;
    qsort(classes.items, kept, sizeof(Class), compare_classes);
    return classes;
}

/* Earlier merges may have changed some members since the class was found. */
static void merge_identical_class(Merger *merger, IndexList *members)
{
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++)
        if (merger_is_open(merger, members->items[i]) &&
            (!kept || merger_body(merger, members->items[i])->identity ==
                          merger_body(merger, members->items[0])->identity))
            members->items[kept++] = members->items[i];
    size_t chunk = merger->options->max_group;
    for (size_t first = 0; first + 1 < kept && !merger_is_done(merger); first += chunk)
        identical_merge(merger, members->items + first, MIN(chunk, kept - first));
    merger_drop_bodies(merger);
}

static void merge_identical(Merger *merger, uint32_t since)
{
    for (bool changed = true; changed && !merger_is_done(merger);) {
        Arena arena = {0};
        uint32_t age = merger->age;
        survey(merger);
        ClassList classes = find_classes(merger, &arena, true, since);
        for (size_t i = 0; i < classes.count; i++)
            merge_identical_class(merger, &classes.items[i].members);
        arena_release(&arena);
        changed = merger->age != age;
        since = age + 1;
    }
}

/* Brings together the members that agree in their first callees and constants. */
static uint64_t constants_rank(const Body *body)
{
    enum {
        BITS_PER_CONSTANT = 4
    };
    uint64_t rank = 0;
    unsigned bits = 0;
    for (int callees = 1; callees >= 0; callees--) {
        for (size_t at = 0; at < body->steps.count; at++) {
            const Step *step = &body->steps.items[at];
            for (uint32_t i = 0; i < step->operand_count && bits < 64; i++) {
                LLVMValueRef constant = step->operands[i].constant;
                if (!constant || (LLVMIsAFunction(constant) != NULL) != callees)
                    continue;
                rank = rank << BITS_PER_CONSTANT |
                       stable_value_hash(constant) >> (64 - BITS_PER_CONSTANT);
                bits += BITS_PER_CONSTANT;
            }
        }
    }
    return rank;
}

/* `spent` marks the candidates that have had their turn in a group. */
static void close_group(Group *group, bool *spent)
{
    bool merged = settle_group(group);
    for (size_t i = 0; !merged && i < group->best_count; i++)
        spent[group->members.items[i].candidate] = true;
    arena_release(&group->arena);
    merger_drop_bodies(group->merger);
}

/* Sorts the candidates, and offers each group those that follow its seed. */
static void merge_in_rank(Merger *merger, Ranked *ranked, size_t count, bool *spent,
                          bool are_unlike)
{
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    uint32_t patience = merger->effort.patience;
    for (size_t seed = 0; seed + 1 < count && !merger_is_done(merger); seed++) {
        if (!merger_is_open(merger, ranked[seed].candidate) || spent[ranked[seed].candidate])
            continue;
        if (are_unlike && merger_is_tired(merger))
            return;
        Group group;
        group_start(&group, merger, ranked[seed].candidate);
        group.is_bundle = are_unlike;
        uint32_t misfits = 0;
        for (size_t i = seed + 1; i < count && misfits < patience && !group_is_full(&group); i++)
            if (merger_is_open(merger, ranked[i].candidate) && !spent[ranked[i].candidate])
                misfits = group_offer(&group, ranked[i].candidate, i + 1 < count) ? 0 : misfits + 1;
        close_group(&group, spent);
    }
}

static void merge_structure_class(Merger *merger, Arena *arena, const IndexList *members,
                                  bool *spent)
{
    size_t count = 0;
    Ranked *ranked = ARENA_NEW(arena, Ranked, members->count);
    for (size_t i = 0; i < members->count; i++)
        if (merger_is_open(merger, members->items[i]))
            ranked[count++] =
                (Ranked){constants_rank(merger_body(merger, members->items[i])), members->items[i]};
    merge_in_rank(merger, ranked, count, spent, false);
}

static void merge_structures(Merger *merger, uint32_t since)
{
    Arena arena = {0};
    survey(merger);
    ClassList classes = find_classes(merger, &arena, false, since);
    bool *spent = ARENA_NEW(&arena, bool, merger->candidates.count);
    for (size_t i = 0; i < classes.count; i++)
        merge_structure_class(merger, &arena, &classes.items[i].members, spent);
    arena_release(&arena);
}

typedef struct {
    Merger *merger;
    Effort effort;
    SimilarIndex *index;
    uint32_t *last_seed; /* for each candidate: the seed that it was last queued for, plus 1 */
} SimilarSearch;

static void queue_neighbours(const SimilarSearch *search, Group *group, IndexList *queue,
                             uint32_t candidate)
{
    uint32_t stamp = group->members.items[0].candidate + 1;
    search->last_seed[candidate] = stamp;
    NeighbourList neighbours =
        similar_index_query(search->index, candidate, search->effort.min_agreement);
    for (size_t i = 0; i < neighbours.count; i++) {
        uint32_t neighbour = neighbours.items[i].item;
        if (search->last_seed[neighbour] != stamp && merger_is_open(search->merger, neighbour))
            VECTOR_PUSH(&group->arena, queue, neighbour);
        search->last_seed[neighbour] = stamp;
    }
}

/* Each new member brings its own neighbours, so a group can outgrow any one query. */
static void grow_similar_group(const SimilarSearch *search, uint32_t seed, bool *spent)
{
    Group group;
    IndexList queue = {0};
    group_start(&group, search->merger, seed);
    queue_neighbours(search, &group, &queue, seed);
    uint32_t misfits = 0;
    for (size_t i = 0;
         i < queue.count && misfits < search->effort.patience && !group_is_full(&group); i++) {
        misfits = group_offer(&group, queue.items[i], i + 1 < queue.count) ? 0 : misfits + 1;
        if (!misfits)
            queue_neighbours(search, &group, &queue, queue.items[i]);
    }
    IndexList members = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < group.members.count; i++)
        VECTOR_PUSH(&scratch, &members, group.members.items[i].candidate);
    close_group(&group, spent);
    for (size_t i = 0; i < members.count; i++)
        if (!merger_is_open(search->merger, members.items[i]))
            similar_index_remove(search->index, members.items[i]);
    arena_release(&scratch);
}

static int64_t bytes_saved_since(const Report *report, size_t first_merge)
{
    int64_t bytes = 0;
    for (size_t i = first_merge; i < report->merges.count; i++)
        bytes += (int64_t)report->merges.items[i].bytes_before -
                 (int64_t)report->merges.items[i].bytes_after;
    return bytes;
}

static void merge_similar(Merger *merger, uint32_t since)
{
    Arena arena = {0};
    uint32_t count = (uint32_t)merger->candidates.count;
    survey(merger);
    const Sketch **sketches = ARENA_NEW(&arena, const Sketch *, count);
    for (uint32_t i = 0; i < count; i++)
        sketches[i] = merger_is_open(merger, i) ? merger_sketch(merger, i) : NULL;
    SimilarSearch search = {merger, merger->effort, similar_index_build(&arena, sketches, count),
                            ARENA_NEW(&arena, uint32_t, count)};

    /* The closest pairs get the first pick. */
    VECTOR(Ranked) seeds = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!sketches[i] || merger_at(merger, i)->changed_at < since)
            continue;
        NeighbourList neighbours =
            similar_index_query(search.index, i, search.effort.min_agreement);
        if (neighbours.count)
            VECTOR_PUSH(&arena, &seeds,
                        (Ranked){FINGERPRINT_LENGTH - neighbours.items[0].agreement, i});
    }
    if (seeds.count)
        qsort(seeds.items, seeds.count, sizeof(Ranked), compare_ranked);
    bool *spent = ARENA_NEW(&arena, bool, count);
    uint64_t work_before = merger->compiled_work;
    int64_t saved = 0;
    for (size_t i = 0; i < seeds.count && !merger_is_done(merger); i++) {
        uint32_t seed = seeds.items[i].candidate;
        if (!merger_is_open(merger, seed) || spent[seed])
            continue;
        int64_t price = effort_price(&merger->effort, merger->compiled_work - work_before);
        size_t first_merge = merger->report->merges.count;
        /* The first round goes on regardless, or one large failure at its start would end it. */
        bool is_losing = since && price > saved + MOST_ARREARS_BYTES && !merger->options->force;
        if (is_losing || merger_is_tired(merger))
            merger_note_miss(merger, seed, (Miss){.reason = REASON_EFFORT});
        else
            grow_similar_group(&search, seed, spent);
        saved += bytes_saved_since(merger->report, first_merge);
    }
    arena_release(&arena);
}

/* Brings together functions that need the same prologue. */
static uint64_t bundle_rank(const Body *body)
{
    uint64_t parameters = MIN(LLVMCountParams(body->function), (unsigned)INT8_MAX);
    return (uint64_t)body->family << 32U | (uint64_t)body->makes_calls << 31U | parameters << 24U |
           body->steps.count;
}

/* Small functions can pay for a dispatch with their prologue and unwind entry alone. */
static void merge_bundles(Merger *merger)
{
    if (!merger->effort.bundled_steps)
        return;
    Arena arena = {0};
    size_t count = 0;
    Ranked *ranked = ARENA_NEW(&arena, Ranked, merger->candidates.count);
    survey(merger);
    for (uint32_t i = 0; i < merger->candidates.count; i++) {
        const Candidate *candidate = merger_at(merger, i);
        if (!merger_is_open(merger, i) || candidate->is_for_speed || candidate->is_recursive ||
            !attribute_find(candidate->function, -1, "minsize") ||
            merger_sketch(merger, i)->step_count > merger->effort.bundled_steps)
            continue;
        const Body *body = merger_body(merger, i);
        if (estimate_could_pay_alone(body, merger_usage(merger, i)))
            ranked[count++] = (Ranked){bundle_rank(body), i};
        merger_drop_bodies(merger);
    }
    merge_in_rank(merger, ranked, count, ARENA_NEW(&arena, bool, merger->candidates.count), true);
    arena_release(&arena);
}

/* A merge can make its callers, or its result, worth merging. */
static void merge_in_rounds(Merger *merger)
{
    static void (*const PHASES[])(Merger *, uint32_t) = {merge_identical, merge_structures,
                                                         merge_similar};
    const Options *options = merger->options;
    /* A phase looks only at what has changed since its last turn. */
    uint32_t since[COUNT_OF(PHASES)] = {0};
    for (uint32_t round = 1; !merger_is_tired(merger); round++) {
        size_t first_merge = merger->report->merges.count;
        uint64_t work_before = merger->compiled_work;
        for (size_t phase = 0; phase < COUNT_OF(PHASES); phase++) {
            if (since[phase] > merger->age)
                continue;
            uint32_t age = merger->age;
            PHASES[phase](merger, since[phase]);
            since[phase] = age + 1;
        }
        uint64_t work =
            merger->compiled_work - work_before + merger->module_work / ROUND_WORK_DIVISOR;
        bool paid =
            bytes_saved_since(merger->report, first_merge) > effort_price(&merger->effort, work);
        /* Forced merges need not pay, and would go on until one function is left. */
        if (options->force ? round == options->effort : !paid)
            return;
    }
}

static void search_module(Merger *merger)
{
    merge_in_rounds(merger);
    if (!merger->options->force && !merger_is_tired(merger))
        merge_bundles(merger);
}

bool merge_module(LLVMModuleRef module, const Options *options, const Target *target,
                  Report *report, Error *error)
{
    Merger merger;
    if (!merger_create(&merger, module, options, target, report, error))
        return false;
    report->functions = (uint32_t)merger.candidates.count;
    if (options->merge) {
        /* A wide search alone would spend on poor groups the functions that good ones need. */
        if (options->effort > SELECTIVE_EFFORT && !options->force) {
            Effort wide = merger.effort;
            merger.effort = effort_at(SELECTIVE_EFFORT);
            merger.effort.extra_trials = wide.extra_trials;
            merger.effort.compiled_percent = wide.compiled_percent;
            search_module(&merger);
            merger.effort = wide;
        }
        search_module(&merger);
        record_misses(&merger);
        for (uint32_t i = 0; i < merger.candidates.count; i++)
            if (merger_at(&merger, i)->function)
                stack_note(merger_at(&merger, i)->function, merger_at(&merger, i)->frame_growth);
    }
    merger_destroy(&merger);
    return true;
}
