#include "pipeline/pipeline.h"

#include "merge/merge.h"
#include "pipeline/exclude.h"
#include "pipeline/frame_pointers.h"
#include "pipeline/library_calls.h"
#include "pipeline/notes.h"
#include "pipeline/stock_passes.h"
#include "support/words.h"

#include <llvm-c/Core.h>

static const char MERGE_STEP[] = "merge";

static bool apply_all(Options *options, Arena *arena, StringList settings, Error *error)
{
    for (size_t i = 0; i < settings.count; i++)
        if (!options_apply(options, arena, settings.items[i], error))
            return false;
    return true;
}

/* From the weakest source to the strongest. */
static bool link_options(Options *options, Arena *arena, LLVMModuleRef module,
                         const Handoff *handoff, Error *error)
{
    return apply_all(options, arena, handoff->implied, error) &&
           apply_all(options, arena, notes_read(arena, module, NOTES_SETTINGS), error) &&
           apply_all(options, arena, handoff->settings, error);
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
    *deferred = handoff->deferred.count && !has_coroutines(module);
    bool ok = compile(&arena, module, handoff, *deferred, error);
    arena_release(&arena);
    return ok;
}

bool pipeline_start_link(LLVMModuleRef module, const Handoff *handoff, Error *error)
{
    Arena arena = {0};
    Options options = options_default();
    StringList deferred = notes_read(&arena, module, NOTES_DEFERRED);
    notes_erase(module, NOTES_DEFERRED);
    /* An input may be the bitcode that an earlier link wrote. */
    notes_erase(module, NOTES_DONE);
    library_calls_release(module);

    bool ok = link_options(&options, &arena, module, handoff, error);
    if (ok) {
        /* Marking now lets clones inherit the mark, and dead annotated functions go. */
        exclude_mark(module, &options);
        ok = stock_passes_catch_up(module, &options, deferred, error);
    }
    /* lld carries on after an error, which the second half would only repeat. */
    if (!ok)
        notes_add(module, NOTES_DONE, MERGE_STEP);
    arena_release(&arena);
    return ok;
}

static bool merge_and_report(LLVMModuleRef module, const Handoff *handoff, bool is_link,
                             Report *report, Error *error)
{
    Options options = options_default();
    options.goal = is_link ? GOAL_AUTO : GOAL_SIZE;
    if (!link_options(&options, &report->arena, module, handoff, error))
        return false;

    exclude_mark(module, &options);
    if (is_link && options.frame_pointers)
        frame_pointers_add(module);
    return merge_module(module, &options, report, error) &&
           (!options.report_path ||
            report_write(report, options.report_path, options.output_name, error));
}

bool pipeline_finish_link(LLVMModuleRef module, const Handoff *handoff, Report *report,
                          Error *error)
{
    if (words_contain(notes_read(&report->arena, module, NOTES_DONE), MERGE_STEP))
        return true;
    notes_add(module, NOTES_DONE, MERGE_STEP);
    return merge_and_report(module, handoff, true, report, error);
}

bool pipeline_merge(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error)
{
    function_record_sources(module);
    return merge_and_report(module, handoff, false, report, error);
}
