#include "pipeline/profiling.h"

#include "pipeline/exclude.h"
#include "pipeline/hot_loops.h"
#include "pipeline/notes.h"
#include "pipeline/prepare.h"
#include "pipeline/stage.h"
#include "pipeline/stock_passes.h"
#include "profile/attach.h"
#include "profile/instrument.h"
#include "llvm/attributes.h"
#include "llvm/walk.h"

/* Returns false if the module has been claimed before: it no longer has the profiled form. */
static bool claim(LLVMModuleRef module, const char *state, Report *report)
{
    Arena *arena = &report->arena;
    StringList earlier = notes_read(arena, module, NOTES_PROFILED);
    if (earlier.count)
        VECTOR_PUSH(arena, &report->warnings,
                    arena_format(arena,
                                 "an input is already %s, so the profile settings are ignored",
                                 earlier.items[0]));
    else
        notes_add(module, NOTES_PROFILED, state);
    return !earlier.count;
}

bool profiling_instrument(LLVMModuleRef module, const Options *options, Report *report,
                          Error *error)
{
    if (!claim(module, "instrumented", report))
        return true;
    LLVMTargetMachineRef machine = stock_passes_target(module, options, error);
    if (!machine)
        return false;
    bool ok = prepare_module(module, options, options->census, error) &&
              instrument_module(module, machine, options->training_folder, options->census, error);
    LLVMDisposeTargetMachine(machine);
    return ok;
}

static void warn_of_unused_records(Report *report, const Options *options, const Profile *profile,
                                   AttachSummary summary)
{
    Arena *arena = &report->arena;
    uint32_t damaged = profile->damaged_records + summary.damaged_sites;
    if ((summary.matched_functions || options->is_part) && !summary.stale_functions && !damaged)
        return;
    VECTOR_PUSH(arena, &report->warnings,
                arena_format(arena,
                             "the profile %s matches %u function%s; skipped %u stale and %u "
                             "damaged records; train again to renew it",
                             options->profile_path, summary.matched_functions,
                             summary.matched_functions == 1 ? "" : "s", summary.stale_functions,
                             damaged));
}

bool profiling_attach(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    Profile profile = {0};
    bool ok = profile_read(&profile, options->profile_path, error);
    if (ok && claim(module, "annotated with a profile", report)) {
        ok = prepare_module(module, options, profile.is_census, error);
        if (ok)
            warn_of_unused_records(report, options, &profile, attach_profile(module, &profile));
    }
    arena_release(&profile.arena);
    return ok;
}

static bool has_code_for_speed(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && !attribute_find(function, -1, "optnone") &&
            !attribute_find(function, -1, "optsize") && !attribute_find(function, -1, "minsize"))
            return true;
    return false;
}

/* x86 may compute both sides of `a && b` to save a branch. That cost lz4's search loop 2% of
 * the program's instructions, and the four other programs that were tried nothing either way. */
static void keep_conditions_apart(LLVMModuleRef module, const CodeGenerator *generator)
{
    static const char MERGING[] = "x86-br-merging-base-cost";
    /* The option holds for every function. */
    FOR_EACH_FUNCTION (function, module)
        if (exclude_is_marked(function))
            return;
    if (generator->exists(MERGING) && !generator->was_given(MERGING))
        generator->set(MERGING, "-1");
}

void profiling_tune_for_speed(LLVMModuleRef module, Options *options)
{
    if (!options->profile_path || options->goal == GOAL_SIZE || !has_code_for_speed(module))
        return;
    if (options->generator && options->backend && options->bisect)
        keep_conditions_apart(module, options->generator);
    if (options->loop_alignment && options->bisect &&
        stage_enter(options->stage, STEP_LOOP_ALIGNMENT))
        hot_loops_align(module);
    /* Such a build has paid for the specializer's trials already. At full effort, searching its
     * cold code took two fifths of Lua's link. */
    if (options->cold && options->effort > 1)
        options->effort--;
}
