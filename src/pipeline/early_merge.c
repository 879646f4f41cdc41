/* LLVM inlines a function's only call whatever its size, so ten instances of a template end up
 * inside ten unrelated callers, where no merger finds them. Four steps come first:
 *
 * 1. Inline the wrappers, whose layers make equal code look different.
 * 2. Fold twins, the functions that are now identical. What is left has several calls, and stays.
 * 3. Hold back the single-call functions that have a similar sibling, for the merger.
 * 4. Hold back the bulky functions that have many calls. LLVM expects accesses to a caller's
 *    variable to cost nothing, and so may copy a long constructor into a hundred places.
 *
 * shrink/inline.c gets the last word on what is held back. Nothing is measured here, since the code
 * has no final size yet.
 */
#include "pipeline/early_merge.h"

#include "merge/identical.h"
#include "merge/similar.h"
#include "pipeline/exclude.h"
#include "pipeline/hold_back.h"
#include "pipeline/lean_passes.h"
#include "pipeline/needy.h"
#include "pipeline/stage.h"
#include "pipeline/stock_passes.h"
#include "pipeline/wrappers.h"
#include "shrink/inline_estimate.h"
#include "shrink/scope.h"
#include "llvm/ir.h"

#include <stdlib.h>

/* Tuned on the size benchmark. With 12 steps and an agreement of 26, ninja grows by 5%. */
enum {
    FEWEST_SIBLING_STEPS = 20,
    LEAST_SIBLING_AGREEMENT = 40,
    /* Below this effort nothing would inline the siblings that the merger leaves. */
    LEAST_SIBLING_EFFORT = 2,
    /* Nor would it inline one with a buffer, as bzip2's sorts have, for the frame's growth. */
    MOST_SIBLING_LOCAL_BYTES = 512,
    FEWEST_BULKY_CALLS = 5,
    /* Over the size of a call. A leaf gets more, since it often does dissolve in its caller. */
    BULKY_EXCESS_BYTES = 8,
    BULKY_LEAF_EXCESS_BYTES = 30,
    BULKY_TOTAL_BYTES = 200,
};

/* With a profile the scope is slow to find, and the merger has found it for most. */
static bool is_for_size(const Merger *merger, LLVMValueRef function)
{
    uint32_t index = map_get(&merger->by_function, map_key(function));
    return !exclude_is_marked(function) &&
           (index == NO_INDEX ? scope_covers_function(merger->options, function)
                              : !merger_at(merger, index)->is_for_speed);
}

/* Whether LLVM may inline it, and only size is at stake if it does not. */
static bool may_stay_a_call(const Merger *merger, const Map *needy, LLVMValueRef function)
{
    if (LLVMIsDeclaration(function) || !is_for_size(merger, function) ||
        attribute_find(function, -1, "noinline"))
        return false;
    FOR_EACH_USE (use, function) {
        LLVMValueRef caller = bridge_is_callee(use) ? function_of(LLVMGetUser(use)) : NULL;
        if (caller && !is_for_size(merger, caller))
            return false;
    }
    return needy_level(needy, function) == NEED_NOTHING;
}

static bool is_at_risk(const Merger *merger, const Map *needy, uint32_t index)
{
    return merger_is_open(merger, index) &&
           may_stay_a_call(merger, needy, merger_at(merger, index)->function);
}

static int compare_numbers(const void *left, const void *right)
{
    return COMPARE(*(const uint64_t *)left, *(const uint64_t *)right);
}

/* Callees come first, so that one sweep finds the callers that their folding makes identical. */
static void fold_twins(Shrinker *shrinker, Merger *merger, const Map *needy)
{
    uint32_t count = (uint32_t)merger->candidates.count;
    uint64_t *order = ARENA_NEW(&merger->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)merger_at(merger, i)->height << 32U | i;
    qsort(order, count, sizeof *order, compare_numbers);

    Map keepers = {0};
    for (uint32_t i = 0; i < count && !shrinker_is_done(shrinker); i++) {
        uint32_t member = (uint32_t)order[i];
        if (!is_at_risk(merger, needy, member) || !identical_may_fold(merger, member))
            continue;
        merger_drop_bodies(merger);
        uint32_t identity = merger_body(merger, member)->identity;
        uint32_t keeper = map_get(&keepers, identity);
        if (keeper == NO_INDEX || merger_body(merger, keeper)->identity != identity ||
            merger_at(merger, keeper)->originals >= merger->options->max_group) {
            map_put(&merger->arena, &keepers, identity, member);
            continue;
        }
        if (!stage_admits(shrinker->options->stage))
            continue;
        ReportRewrite rewrite = {
            .kind = "twin", .shared = name_of(merger_at(merger, keeper)->function), .places = 1};
        shrinker_record(shrinker, rewrite, (ValueList){&merger_at(merger, member)->function, 1, 1});
        identical_fold(merger, keeper, member);
    }
}

static void hold_back_siblings(Merger *merger, const Map *needy)
{
    uint32_t count = (uint32_t)merger->candidates.count;
    const Sketch **sketches = ARENA_NEW(&merger->arena, const Sketch *, count);
    for (uint32_t i = 0; i < count; i++) {
        if (merger_is_open(merger, i) && !merger_at(merger, i)->is_for_speed)
            sketches[i] = merger_sketch(merger, i);
        merger_drop_bodies(merger);
    }
    SimilarIndex *index = similar_index_build(&merger->arena, sketches, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_at_risk(merger, needy, i) || merger_at(merger, i)->is_recursive ||
            sketches[i]->step_count < FEWEST_SIBLING_STEPS ||
            size_of_locals(merger_at(merger, i)->function) > MOST_SIBLING_LOCAL_BYTES)
            continue;
        Usage usage = merger_usage(merger, i);
        if (usage.calls == 1 && !usage.must_stay &&
            similar_index_query(index, i, LEAST_SIBLING_AGREEMENT).count)
            hold_back_mark(merger_at(merger, i)->function);
    }
}

static void hold_back_bulky(const Merger *merger, const Map *needy)
{
    FOR_EACH_FUNCTION (function, merger->module) {
        uint32_t calls = inline_estimate_calls(function);
        if (calls < FEWEST_BULKY_CALLS || !may_stay_a_call(merger, needy, function))
            continue;
        int64_t excess = inline_estimate_excess(function);
        int64_t tolerated =
            inline_estimate_is_leaf(function) ? BULKY_LEAF_EXCESS_BYTES : BULKY_EXCESS_BYTES;
        if (excess > tolerated && excess * calls > BULKY_TOTAL_BYTES)
            hold_back_mark(function);
    }
}

static bool fold_and_hold_back(Shrinker *shrinker, Error *error)
{
    /* Code that is compiled for speed is left alone, so the merger need not find its heat. */
    Options survey = *shrinker->options;
    survey.merge = false;
    Merger merger;
    if (!merger_create(&merger, shrinker->module, &survey, &shrinker->target, shrinker->report,
                       error))
        return false;
    Map needy = needy_find(&merger.arena, shrinker->module);
    if (stage_enter(survey.stage, STEP_TWINS))
        fold_twins(shrinker, &merger, &needy);
    if (!shrinker_is_done(shrinker) && stage_enter(survey.stage, STEP_HOLD_BACK)) {
        if (survey.effort >= LEAST_SIBLING_EFFORT)
            hold_back_siblings(&merger, &needy);
        hold_back_bulky(&merger, &needy);
    }
    merger_destroy(&merger);
    return true;
}

bool early_merge_has_work(LLVMModuleRef module, const Options *options, const Report *report)
{
    if (!options->merge || !options->inlining || options->training_folder ||
        report->transformations >= options->bisect)
        return false;
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) &&
            (attribute_find(function, -1, "optsize") || attribute_find(function, -1, "minsize")))
            return true;
    return options->goal == GOAL_SIZE;
}

bool early_merge_module(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    if (!early_merge_has_work(module, options, report))
        return true;
    Shrinker shrinker;
    if (!shrinker_create(&shrinker, module, options, report, error))
        return false;
    if (stage_enter(options->stage, STEP_WRAPPERS)) {
        lean_passes_choose(module, options);
        wrappers_inline(&shrinker);
    }
    bool ok =
        !stage_goes_on(options->stage) || (stock_passes_run(module, options, "globaldce", error) &&
                                           fold_and_hold_back(&shrinker, error));
    shrinker_destroy(&shrinker);
    return ok;
}
