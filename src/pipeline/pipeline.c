#include "pipeline/pipeline.h"

#include "pipeline/call_weights.h"
#include "pipeline/cold.h"
#include "pipeline/early_merge.h"
#include "pipeline/exclude.h"
#include "pipeline/exports.h"
#include "pipeline/frame_pointers.h"
#include "pipeline/library_calls.h"
#include "pipeline/notes.h"
#include "pipeline/placed.h"
#include "pipeline/profiling.h"
#include "pipeline/stage.h"
#include "pipeline/stock_passes.h"
#include "shrink/shrink.h"
#include "specialize/specialize.h"
#include "support/words.h"

#include <llvm-c/Core.h>

static const char START_STEP[] = "start";
static const char MERGE_STEP[] = "merge";

static bool apply_all(Options *options, Arena *arena, StringList settings, Error *error)
{
    for (size_t i = 0; i < settings.count; i++)
        if (!options_apply(options, arena, settings.items[i], error))
            return false;
    return true;
}

bool pipeline_link_options(Options *options, Arena *arena, LLVMModuleRef module,
                           const Handoff *handoff, Error *error)
{
    return apply_all(options, arena, handoff->implied, error) &&
           apply_all(options, arena, notes_read(arena, module, NOTES_SETTINGS), error) &&
           apply_all(options, arena, handoff->settings, error) &&
           options_finish(options, arena, error);
}

/* clang splits coroutines inside its inliner, so skipping that would leave them half lowered. */
static bool has_coroutines(LLVMModuleRef module)
{
    return LLVMGetNamedFunction(module, "llvm.coro.id") != NULL;
}

static bool compile(Arena *arena, LLVMModuleRef module, const Handoff *handoff, bool defer,
                    Error *error)
{
    /* Only the command line may shape the object: that is all a compiler cache looks at. */
    Options options = options_default();
    if (!apply_all(&options, arena, handoff->recorded, error))
        return false;
    function_record_sources(module);
    exclude_mark(module, &options);

    /* Patterns have done their work, and must not reach into other files. */
    for (size_t i = 0; i < handoff->recorded.count; i++)
        if (!word_after(handoff->recorded.items[i], "exclude="))
            notes_add(module, NOTES_SETTINGS, handoff->recorded.items[i]);
    if (!defer)
        return true;

    if (!stock_passes_clean_up(module, &options, error))
        return false;
    for (size_t i = 0; i < handoff->deferred.count; i++)
        notes_add(module, NOTES_DEFERRED, handoff->deferred.items[i]);
    library_calls_reserve(module);
    return true;
}

bool pipeline_compile(LLVMModuleRef module, const Handoff *handoff, bool *deferred, Error *error)
{
    Arena arena = {0};
    *deferred = handoff->deferred.count && !has_coroutines(module) && !placed_is_in_module(module);
    bool ok = compile(&arena, module, handoff, *deferred, error);
    arena_release(&arena);
    return ok;
}

static bool instrument(LLVMModuleRef module, Options *options, Report *report, Error *error)
{
    return !stage_enter(options->stage, STEP_INSTRUMENT) ||
           profiling_instrument(module, options, report, error);
}

static bool attach(LLVMModuleRef module, Options *options, Report *report, Error *error)
{
    return !options->profile_path || !stage_enter(options->stage, STEP_ATTACH) ||
           profiling_attach(module, options, report, error);
}

static bool specialize(LLVMModuleRef module, Options *options, Report *report, Error *error)
{
    if (!attach(module, options, report, error))
        return false;
    /* Even then it has the profile's annotations to erase. */
    options->specialize &= stage_enter(options->stage, STEP_SPECIALIZE);
    return specialize_module(module, options, report, error);
}

static bool train_or_specialize(LLVMModuleRef module, Options *options, Report *report,
                                Error *error)
{
    if (options->training_folder)
        return instrument(module, options, report, error);
    return !options->profile_path || (specialize(module, options, report, error) &&
                                      (!stage_enter(options->stage, STEP_PROMOTE) ||
                                       stock_passes_promote_calls(module, options, error)));
}

static bool run_early_steps(LLVMModuleRef module, Options *options, const void *input,
                            Report *report, Error *error)
{
    const StringList *deferred = input;
    Stage *stage = options->stage;
    if (!train_or_specialize(module, options, report, error) ||
        (deferred->count && stage_goes_on(stage) &&
         !early_merge_module(module, options, report, error)))
        return false;
    /* LLVM's passes run between the two markings, and so belong to this stage. */
    if (options->profile_path && stage_enter(stage, STEP_COLD))
        return cold_catch_up(module, options, *deferred, report, error);
    return !options->profile_path || !stage_goes_on(stage) ||
           stock_passes_catch_up(module, options, *deferred, error);
}

static bool optimize(LLVMModuleRef module, const Options *options, StringList deferred,
                     Report *report, Error *error)
{
    bool has_steps = options->training_folder || options->profile_path ||
                     (deferred.count && early_merge_has_work(module, options, report));
    if (has_steps && !stage_run(module, options, run_early_steps, &deferred, report, error))
        return false;
    return options->profile_path || stock_passes_catch_up(module, options, deferred, error);
}

static bool start_link(LLVMModuleRef module, const Handoff *handoff, Options options,
                       Report *report, Error *error)
{
    Arena *arena = &report->arena;
    if (words_contain(notes_read(arena, module, NOTES_DONE), START_STEP))
        return true;
    /* An input may be the bitcode that an earlier link wrote. */
    notes_erase(module, NOTES_DONE);
    notes_add(module, NOTES_DONE, START_STEP);
    StringList deferred = notes_read(arena, module, NOTES_DEFERRED);
    notes_erase(module, NOTES_DEFERRED);
    library_calls_release(module);

    bool ok = pipeline_link_options(&options, arena, module, handoff, error);
    if (ok) {
        /* Marking now lets clones inherit the mark, and dead annotated functions go. */
        exclude_mark(module, &options);
        placed_warn_of_names(module, handoff->placed, report);
        exports_hide_callees(module);
        ok = placed_freeze(module, &options, error) &&
             optimize(module, &options, deferred, report, error);
    }
    /* lld carries on after an error, which the second half would only repeat. */
    if (!ok)
        notes_add(module, NOTES_DONE, MERGE_STEP);
    return ok;
}

bool pipeline_start_link(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error)
{
    return start_link(module, handoff, options_default(), report, error);
}

static bool write_report(const Report *report, const Options *options, Error *error)
{
    return !options->report_path ||
           report_write(report, options->report_path, options->output_name, error);
}

static bool run_late_steps(LLVMModuleRef module, Options *options, const void *input,
                           Report *report, Error *error)
{
    (void)input;
    profiling_tune_for_speed(module, options);
    options->frame_pointers = options->frame_pointers &&
                              stage_enter(options->stage, STEP_FRAME_POINTERS) &&
                              frame_pointers_add(module);
    return shrink_module(module, options, report, error);
}

static bool finish_link(LLVMModuleRef module, const Handoff *handoff, Options options,
                        Report *report, Error *error)
{
    if (words_contain(notes_read(&report->arena, module, NOTES_DONE), MERGE_STEP))
        return true;
    notes_erase(module, NOTES_DONE);
    notes_add(module, NOTES_DONE, MERGE_STEP);

    if (!pipeline_link_options(&options, &report->arena, module, handoff, error))
        return false;
    /* A training build is thrown away, so its size does not matter. */
    if (options.training_folder)
        options.merge = options.backend = false;
    exclude_mark(module, &options);
    placed_thaw(module);
    bool ok = stage_run(module, &options, run_late_steps, NULL, report, error);
    placed_keep_warm(module);
    exports_restore_callees(module);
    if (options.profile_path)
        call_weights_prune(module);
    return ok && (options.is_part || write_report(report, &options, error));
}

bool pipeline_finish_link(LLVMModuleRef module, const Handoff *handoff,
                          const CodeGenerator *generator, Report *report, Error *error)
{
    Options options = options_default();
    options.generator = generator;
    return finish_link(module, handoff, options, report, error);
}

static bool has_no_option(const char *name)
{
    (void)name;
    return false;
}

bool pipeline_link_part(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error)
{
    /* Code generation does come next, but other threads share its options. */
    static const CodeGenerator SHARED_GENERATOR = {has_no_option, has_no_option, NULL};
    Options options = options_default();
    options.is_part = true;
    /* lld has a thread for each core already. */
    options.threads = 1;
    StringList deferred = notes_read(&report->arena, module, NOTES_DEFERRED);
    if (!start_link(module, handoff, options, report, error) ||
        !pipeline_link_options(&options, &report->arena, module, handoff, error) ||
        !stock_passes_link_part(module, &options, deferred, error))
        return false;
    options.generator = &SHARED_GENERATOR;
    return finish_link(module, handoff, options, report, error);
}

static bool run_pass(LLVMModuleRef module, Options *options, const void *pass, Report *report,
                     Error *error)
{
    switch (*(const PipelinePass *)pass) {
    case PASS_INSTRUMENT:
        return instrument(module, options, report, error);
    case PASS_ATTACH:
        if (!options->profile_path)
            return error_set(error, "there is no profile to attach; give one as use=PATH");
        return attach(module, options, report, error);
    case PASS_SPECIALIZE:
        return specialize(module, options, report, error);
    case PASS_MERGE:
        break;
    }
    return shrink_module(module, options, report, error);
}

bool pipeline_run_pass(LLVMModuleRef module, PipelinePass pass, const Options *options,
                       Report *report, Error *error)
{
    function_record_sources(module);
    exclude_mark(module, options);
    return stage_run(module, options, run_pass, &pass, report, error);
}

bool pipeline_run_and_report(LLVMModuleRef module, PipelinePass pass, const Handoff *handoff,
                             Report *report, Error *error)
{
    Options options = options_default();
    options.goal = GOAL_SIZE;
    options.flag_prefix = "";
    return pipeline_link_options(&options, &report->arena, module, handoff, error) &&
           pipeline_run_pass(module, pass, &options, report, error) &&
           write_report(report, &options, error);
}
