/* At -Oz LLVM inlines little but a function's last call. It does not know that a function costs 30
 * to 45 bytes of unwind entry and prologue, all of which go once each of its calls is inlined.
 *
 * An estimate ranks the callees. A trial inlines one into copies of all its callers, and has the
 * code generator measure them; only then are the callers themselves changed. A trial costs about
 * as much as compiling the callers once.
 */
#include "shrink/inline.h"

#include "cost/scratch.h"
#include "merge/usage.h"
#include "pipeline/stage.h"
#include "shrink/inline_estimate.h"
#include "shrink/inline_sites.h"
#include "shrink/stack.h"
#include "llvm/ir.h"

#include <stdlib.h>

enum {
    /* Enough to keep several threads busy. */
    BATCH_WORK = 8000,
};

typedef struct {
    uint32_t rounds;
    int32_t least_estimate; /* in bytes saved, that earns a trial */
    uint32_t compiled_percent;
} InlineEffort;

/* On the size benchmark, about half of the trials near an estimate of 0 win, and a fifth near -30.
 */
static const InlineEffort EFFORTS[] = {
    {.rounds = 0},
    {.rounds = 2, .least_estimate = -10, .compiled_percent = 80},
    {.rounds = 4, .least_estimate = -60, .compiled_percent = 800},
};

typedef struct {
    uint32_t batch;  /* the last that involved it */
    bool is_settled; /* tried as a callee, and unchanged since */
    uint64_t work;   /* kept, since a large caller has many callees */
} NodeState;

typedef struct {
    uint32_t callee;
    InlineReach reach;
    /* Places among the functions measured: the callee, then each caller followed by its copy. */
    size_t first;
} Trial;

typedef struct {
    Arena arena;
    VECTOR(Trial) trials;
    uint64_t work;
} Batch;

typedef struct {
    Shrinker *shrinker;
    InlineEffort effort;
    InlineSites sites;
    NodeState *states;
    Batch batch;
    uint32_t batch_number; /* from 1 */
    uint64_t budget;
} Inliner;

typedef struct {
    uint32_t callee;
    double promise; /* bytes expected for each instruction compiled */
} Proposal;

static LLVMValueRef function_at(const Inliner *inliner, uint32_t node)
{
    return inliner->sites.calls.nodes.items[node].function;
}

static uint64_t trial_work(const Inliner *inliner, uint32_t callee, InlineReach reach)
{
    uint64_t work = inliner->states[callee].work * reach.calls;
    for (size_t i = 0; i < reach.callers.count; i++)
        work += inliner->states[reach.callers.items[i]].work;
    return work;
}

static bool outgrows_frame(const Inliner *inliner, uint32_t caller, int64_t growth)
{
    return !stack_may_grow(inliner->shrinker->options, function_at(inliner, caller),
                           inliner->sites.calls.nodes.items[caller].recursive, growth);
}

static int64_t frame_growth(const TrueSize *pair)
{
    return (int64_t)pair[1].frame_bytes - (int64_t)pair[0].frame_bytes;
}

/* Inlines into all callers if that pays for deleting the callee, and otherwise into those that
 * shrink by themselves. `sizes` starts with the callee's. */
static void settle(Inliner *inliner, const Trial *trial, const TrueSize *sizes)
{
    Arena *arena = &inliner->batch.arena;
    const IndexList *callers = &trial->reach.callers;
    LLVMValueRef callee = function_at(inliner, trial->callee);
    bool frees_callee = trial->reach.frees_callee && sizes[0].bytes != UNMEASURABLE_BYTES;
    bool *shrinks = ARENA_NEW(arena, bool, callers->count);
    bool any_shrinks = false;
    int64_t loss = 0;
    for (size_t i = 0; i < callers->count; i++) {
        const TrueSize *pair = &sizes[1 + 2 * i];
        bool fits = pair[0].bytes != UNMEASURABLE_BYTES &&
                    !outgrows_frame(inliner, callers->items[i], frame_growth(pair));
        frees_callee &= fits;
        shrinks[i] = fits && pair[1].bytes < pair[0].bytes;
        any_shrinks |= shrinks[i];
        loss += shrinks[i] ? 0 : (int64_t)pair[1].bytes - (int64_t)pair[0].bytes;
    }
    frees_callee &= loss < (int64_t)sizes[0].bytes;
    if (!(frees_callee ? callers->count : any_shrinks) ||
        !stage_admits(inliner->shrinker->options->stage))
        return;

    ReportRewrite rewrite = {.kind = "inline",
                             .shared = name_of(callee),
                             .bytes_before = frees_callee ? sizes[0].bytes : 0};
    ValueList changed = {0};
    for (size_t i = 0; i < callers->count; i++) {
        if (!frees_callee && !shrinks[i])
            continue;
        const TrueSize *pair = &sizes[1 + 2 * i];
        LLVMValueRef caller = function_at(inliner, callers->items[i]);
        rewrite.places += inline_sites_expand(&inliner->sites, callee, caller);
        rewrite.bytes_before += pair[0].bytes;
        rewrite.bytes_after += pair[1].bytes;
        stack_note(caller, stack_added(caller) + frame_growth(pair));
        inliner->states[callers->items[i]].is_settled = false;
        inliner->states[callers->items[i]].work = size_work(caller);
        VECTOR_PUSH(arena, &changed, caller);
    }
    shrinker_record(inliner->shrinker, rewrite, changed);
    if (usage_is_dead(callee)) {
        inliner->sites.calls.nodes.items[trial->callee].function = NULL;
        LLVMDeleteFunction(callee);
    }
}

static void run_batch(Inliner *inliner)
{
    Batch *batch = &inliner->batch;
    Scratch scratch = scratch_begin(inliner->shrinker->module);
    ValueList functions = {0};
    size_t built = 0;
    for (size_t i = 0; i < batch->trials.count; i++) {
        Trial trial = batch->trials.items[i];
        LLVMValueRef callee = function_at(inliner, trial.callee);
        trial.first = functions.count;
        VECTOR_PUSH(&batch->arena, &functions, callee);
        bool ok = true;
        for (size_t j = 0; ok && j < trial.reach.callers.count; j++) {
            LLVMValueRef caller = function_at(inliner, trial.reach.callers.items[j]);
            LLVMValueRef copy = bridge_function_copy(caller);
            ok = inline_sites_expand(&inliner->sites, callee, copy);
            if (ok && !bridge_function_is_valid(copy)) {
                shrinker_drop_draft(inliner->shrinker, copy, caller);
                ok = false;
            }
            VECTOR_PUSH(&batch->arena, &functions, caller);
            VECTOR_PUSH(&batch->arena, &functions, copy);
        }
        if (ok)
            batch->trials.items[built++] = trial;
        else
            functions.count = trial.first;
    }
    const TrueSize *sizes = shrinker_measure(inliner->shrinker, &batch->arena, functions);
    scratch_discard(&scratch);
    for (size_t i = 0; i < built && !shrinker_is_done(inliner->shrinker); i++)
        settle(inliner, &batch->trials.items[i], sizes + batch->trials.items[i].first);
    arena_release(&batch->arena);
    *batch = (Batch){0};
    inliner->batch_number++;
}

/* The trials of a batch share no function, so that each is measured as it would be applied. */
static bool clashes_with_batch(const Inliner *inliner, uint32_t callee, InlineReach reach)
{
    bool clashes = inliner->states[callee].batch == inliner->batch_number;
    for (size_t i = 0; i < reach.callers.count; i++)
        clashes |= inliner->states[reach.callers.items[i]].batch == inliner->batch_number;
    return clashes;
}

/* A function's first measurement serves every lever, and is not charged to this one. */
static void join_batch(Inliner *inliner, uint32_t node)
{
    LLVMValueRef function = function_at(inliner, node);
    if (!inliner->states[node].batch && !size_is_known(inliner->shrinker->target.size, function))
        inliner->budget += inliner->states[node].work;
    inliner->states[node].batch = inliner->batch_number;
}

static int64_t estimate(const Inliner *inliner, uint32_t callee, InlineReach reach)
{
    return reach.calls ? inline_estimate_saving(function_at(inliner, callee), reach.calls,
                                                reach.frees_callee)
                       : INT64_MIN;
}

static void queue_trial(Inliner *inliner, uint32_t callee)
{
    Batch *batch = &inliner->batch;
    InlineReach reach = inline_sites_reach(&inliner->sites, &batch->arena, callee);
    if (batch->work >= BATCH_WORK || clashes_with_batch(inliner, callee, reach)) {
        run_batch(inliner);
        reach = inline_sites_reach(&inliner->sites, &batch->arena, callee);
    }
    inliner->states[callee].is_settled = true;
    if (estimate(inliner, callee, reach) < inliner->effort.least_estimate)
        return;
    uint64_t work = trial_work(inliner, callee, reach);
    if (shrinker_is_tired(inliner->shrinker,
                          inliner->budget - MIN(inliner->budget, batch->work + work)))
        return;
    for (size_t i = 0; i < reach.callers.count; i++)
        if (!inline_sites_are_compatible(&inliner->sites, callee, reach.callers.items[i]))
            return;
    join_batch(inliner, callee);
    for (size_t i = 0; i < reach.callers.count; i++)
        join_batch(inliner, reach.callers.items[i]);
    batch->work += work;
    VECTOR_PUSH(&batch->arena, &batch->trials, (Trial){.callee = callee, .reach = reach});
}

static int compare_proposals(const void *left, const void *right)
{
    const Proposal *a = left;
    const Proposal *b = right;
    return a->promise != b->promise ? COMPARE(b->promise, a->promise)
                                    : COMPARE(a->callee, b->callee);
}

static void run_round(Inliner *inliner)
{
    Arena arena = {0};
    VECTOR(Proposal) proposals = {0};
    for (uint32_t i = 0; i < inliner->sites.calls.nodes.count; i++) {
        if (inliner->states[i].is_settled)
            continue;
        InlineReach reach = inline_sites_reach(&inliner->sites, &arena, i);
        int64_t saving = estimate(inliner, i, reach);
        if (saving >= inliner->effort.least_estimate)
            VECTOR_PUSH(&arena, &proposals,
                        (Proposal){i, inline_estimate_expected(saving) /
                                          (double)trial_work(inliner, i, reach)});
    }
    if (proposals.count)
        qsort(proposals.items, proposals.count, sizeof(Proposal), compare_proposals);
    for (size_t i = 0; i < proposals.count && !shrinker_is_done(inliner->shrinker); i++)
        queue_trial(inliner, proposals.items[i].callee);
    run_batch(inliner);
    arena_release(&arena);
}

void inline_by_size(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    Inliner inliner = {
        .shrinker = shrinker, .effort = EFFORTS[options->effort - 1], .batch_number = 1};
    if (!options->merge || !options->inlining || !inliner.effort.rounds)
        return;
    Arena arena = {0};
    inliner.sites = inline_sites_create(&arena, shrinker);
    inliner.states = ARENA_NEW(&arena, NodeState, inliner.sites.calls.nodes.count);
    for (uint32_t i = 0; i < inliner.sites.calls.nodes.count; i++)
        inliner.states[i].work = size_work(function_at(&inliner, i));
    inliner.budget = shrinker_budget(shrinker, inliner.effort.compiled_percent);
    for (uint32_t round = 0; round < inliner.effort.rounds; round++)
        run_round(&inliner);
    arena_release(&arena);
}
