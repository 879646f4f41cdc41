/* After RIFS (run-time invariant function specialization), taken past integer arguments. It runs
 * before inlining and vectorization, which would bury the arguments and commit to the loops.
 */
#include "specialize/specialize.h"

#include "specialize/choose.h"
#include "specialize/clones.h"
#include "specialize/guard.h"
#include "specialize/record.h"

/* Code that does less of the program's work cannot gain enough to be chosen. */
static const double LEAST_WORK_SHARE = 0.004;

static void apply(Specializer *specializer, const IndexList *chosen)
{
    const Candidate *candidates = specializer->candidates.items;
    LLVMValueRef **held = ARENA_NEW(&specializer->arena, LLVMValueRef *, chosen->count);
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
}

static void erase_annotations(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        annotation_erase(function);
}

bool specialize_module(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    if (!options->specialize) {
        erase_annotations(module);
        return true;
    }
    Specializer specializer = {.module = module, .options = options, .report = report};
    if (!target_create(&specializer.target, module, options, error))
        return false;
    Arena *arena = &specializer.arena;
    specializer.clone_keys.arena = arena;
    specializer.folding = folding_find_parameters(arena, module);
    specializer.program = work_of_program(arena, module);
    double least_work = options->force ? 0 : LEAST_WORK_SHARE * specializer.program.total;
    FOR_EACH_FUNCTION (function, module)
        candidates_find(arena, &specializer.program, &specializer.folding, function, least_work,
                        &specializer.candidates);
    erase_annotations(module);

    uint32_t first_index = report->transformations + 1;
    IndexList chosen = choose_candidates(&specializer);
    record_candidates(&specializer, &chosen, first_index);
    apply(&specializer, &chosen);
    target_destroy(&specializer.target);
    arena_release(arena);
    return true;
}
