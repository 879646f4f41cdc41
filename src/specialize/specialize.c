/* After RIFS (run-time invariant function specialization), taken past integer arguments. It runs
 * before inlining and vectorization, which would bury the arguments and commit to the loops.
 */
#include "specialize/specialize.h"

#include "specialize/choices.h"
#include "specialize/choose.h"
#include "specialize/clones.h"
#include "specialize/features.h"
#include "specialize/follow.h"
#include "specialize/guard.h"
#include "specialize/policy.h"
#include "specialize/record.h"
#include "specialize/vector_loops.h"

/* Code that does less of the program's work cannot gain enough to be chosen. */
static const double LEAST_WORK_SHARE = 0.004;

static void apply(Specializer *specializer, const IndexList *chosen)
{
    const Candidate *candidates = specializer->candidates.items;
    LLVMValueRef **held = ARENA_NEW(&specializer->arena, LLVMValueRef *, chosen->count);
    Map fixed_loops = {0};
    for (size_t i = 0; i < chosen->count; i++)
        vector_loops_note_fixed(&specializer->arena, candidates[chosen->items[i]].function,
                                &fixed_loops);
    for (size_t i = 0; i < chosen->count; i++)
        if (candidates[chosen->items[i]].annotated)
            held[i] = guard_hold_values(&specializer->arena, &candidates[chosen->items[i]]);
    for (size_t i = 0; i < chosen->count; i++)
        if (held[i])
            guard_apply(&candidates[chosen->items[i]], held[i]);
    for (size_t i = 0; i < chosen->count; i++)
        if (held[i])
            clones_fold(specializer, candidates[chosen->items[i]].function);
    clones_make(specializer);
    for (size_t i = 0; i < chosen->count; i++)
        if (held[i])
            vector_loops_protect(specializer, candidates[chosen->items[i]].function, &fixed_loops);
    for (size_t i = 0; i < specializer->wanted.count; i++)
        vector_loops_protect(specializer, specializer->wanted.items[i]->made, &fixed_loops);
}

static void erase_annotations(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        annotation_erase(function);
}

static bool read_model(Specializer *specializer, Error *error)
{
    const Options *options = specializer->options;
    if (options->policy != POLICY_MODEL && !options->lists_choices)
        return true;
    FeatureList known = features_blank(&specializer->arena);
    return model_read(&specializer->model, &specializer->arena, options->model_path, error) &&
           model_check_features(&specializer->model, &known, error);
}

static IndexList choose(Specializer *specializer, const SavedPlan *plan)
{
    const Options *options = specializer->options;
    const Candidate *found = arena_copy(&specializer->arena, specializer->candidates.items,
                                        specializer->candidates.count, sizeof(Candidate));
    specializer->has_unlimited_trials =
        options->plan_path || (policy_ignores_cost(options) && !options->force);
    IndexList chosen =
        options->plan_path ? follow_plan(specializer, plan) : choose_candidates(specializer);
    if (options->lists_choices)
        choices_list(specializer, found, &chosen);
    return chosen;
}

bool specialize_module(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    report->lists_choices = options->lists_choices;
    if (!options->specialize) {
        erase_annotations(module);
        return true;
    }
    Specializer specializer = {.module = module, .options = options, .report = report};
    Arena *arena = &specializer.arena;
    SavedPlan plan = {0};
    if ((options->plan_path && !saved_plan_read(&plan, arena, options->plan_path, error)) ||
        !read_model(&specializer, error) ||
        !target_create(&specializer.target, module, options, error)) {
        arena_release(arena);
        return false;
    }
    specializer.clone_keys.arena = arena;
    specializer.folding = folding_find_parameters(arena, module);
    specializer.program = work_of_program(arena, module);
    report->training_work = specializer.program.total;
    double least_work = options->force ? 0 : LEAST_WORK_SHARE * specializer.program.total;
    FOR_EACH_FUNCTION (function, module)
        candidates_find(arena, &specializer.program, &specializer.folding, function, least_work,
                        &specializer.candidates);
    erase_annotations(module);

    uint32_t first_index = report->transformations + 1;
    IndexList chosen = choose(&specializer, &plan);
    record_candidates(&specializer, &chosen, first_index);
    apply(&specializer, &chosen);
    target_destroy(&specializer.target);
    arena_release(arena);
    return true;
}
