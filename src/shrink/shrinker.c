#include "shrink/shrinker.h"

#include "pipeline/exclude.h"
#include "pipeline/stage.h"
#include "shrink/scope.h"
#include "llvm/debug.h"
#include "llvm/ir.h"

#include <inttypes.h>

/* By effort: about a fifth of a second, and less where the build must stay quick. */
static const uint32_t FREE_WORK[] = {[1] = 600, [2] = 2500, [3] = 2500};

enum {
    /* The code generator is quadratic in places: a function of 100,000 instructions took it more
     * than twice as long as all other trials of its link. */
    LONGEST_TRIED_FUNCTION = 30000,
};

static const char PASS[] = "tailor-merge";

bool shrinker_create(Shrinker *shrinker, LLVMModuleRef module, const Options *options,
                     Report *report, Error *error)
{
    *shrinker = (Shrinker){.module = module, .options = options, .report = report};
    if (!target_create(&shrinker->target, module, options, error))
        return false;
    shrinker->rules = rules_create(&shrinker->arena, LLVMGetModuleContext(module));
    return true;
}

void shrinker_destroy(Shrinker *shrinker)
{
    target_destroy(&shrinker->target);
    arena_release(&shrinker->arena);
}

bool shrinker_is_done(const Shrinker *shrinker)
{
    return shrinker->report->transformations >= shrinker->options->bisect;
}

uint64_t shrinker_budget(const Shrinker *shrinker, uint32_t module_percent)
{
    uint64_t module_work = 0;
    FOR_EACH_FUNCTION (function, shrinker->module)
        module_work += size_work(function);
    return shrinker->target.size->compiled_work + module_work * module_percent / 100 +
           FREE_WORK[shrinker->options->effort];
}

bool shrinker_is_tired(const Shrinker *shrinker, uint64_t budget)
{
    return !shrinker->options->force && shrinker->target.size->compiled_work >= budget;
}

bool shrinker_is_too_long(LLVMValueRef function)
{
    return size_work(function) > LONGEST_TRIED_FUNCTION;
}

void shrinker_skip_too_long(Shrinker *shrinker)
{
    ReportSkip skip = {.reason = "parts-too-long",
                       .detail = "it is too long to be compiled on trial"};
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (shrinker->options->merge && shrinker_is_too_long(function) &&
            scope_covers_function(shrinker->options, function))
            shrinker_skip(shrinker, function, skip);
}

static void measure_range(Sizer *sizer, const LLVMValueRef *functions, size_t count,
                          TrueSize *sizes)
{
    if (size_measure(sizer, functions, count, sizes))
        return;
    if (count == 1) {
        *sizes = (TrueSize){.bytes = UNMEASURABLE_BYTES};
        return;
    }
    size_t half = count / 2;
    measure_range(sizer, functions, half, sizes);
    measure_range(sizer, functions + half, count - half, sizes + half);
}

TrueSize *shrinker_measure(Shrinker *shrinker, Arena *arena, ValueList functions)
{
    TrueSize *sizes = ARENA_NEW(arena, TrueSize, functions.count);
    measure_range(shrinker->target.size, functions.items, functions.count, sizes);
    for (size_t i = 0; i < functions.count; i++)
        if (sizes[i].bytes == UNMEASURABLE_BYTES && !bridge_function_is_valid(functions.items[i]))
            shrinker_drop_draft(shrinker, functions.items[i], functions.items[i]);
    return sizes;
}

void shrinker_drop_draft(const Shrinker *shrinker, LLVMValueRef draft, LLVMValueRef original)
{
    stage_drop_draft(shrinker->options->stage, draft, (ValueList){&original, 1, 1});
}

static void remark(const ReportRewrite *rewrite, ValueList functions)
{
    Arena scratch = {0};
    for (size_t i = 0; i < functions.count; i++)
        bridge_remark(
            functions.items[i], PASS, "Rewritten", true,
            arena_format(&scratch, "rewrote %s (%s%s%s, %" PRIu64 " bytes to %" PRIu64 ")",
                         name_of(functions.items[i]), rewrite->kind, rewrite->shared ? " " : "",
                         rewrite->shared ? rewrite->shared : "", rewrite->bytes_before,
                         rewrite->bytes_after));
    arena_release(&scratch);
}

void shrinker_record(Shrinker *shrinker, ReportRewrite rewrite, ValueList functions)
{
    Report *report = shrinker->report;
    ReportFunction *described = ARENA_NEW(&report->arena, ReportFunction, functions.count);
    for (size_t i = 0; i < functions.count; i++)
        described[i] = function_describe(&report->arena, functions.items[i]);
    rewrite.index = ++report->transformations;
    rewrite.functions = described;
    rewrite.function_count = functions.count;
    if (rewrite.shared)
        rewrite.shared = arena_format(&report->arena, "%s", rewrite.shared);
    VECTOR_PUSH(&report->arena, &report->rewrites, rewrite);
    if (bridge_remarks_wanted(shrinker->rules.context, PASS))
        remark(&rewrite, functions);
}

void shrinker_skip(Shrinker *shrinker, LLVMValueRef function, ReportSkip skip)
{
    Report *report = shrinker->report;
    ReportFunction *described = ARENA_NEW(&report->arena, ReportFunction, 1);
    *described = function_describe(&report->arena, function);
    skip.functions = described;
    skip.function_count = 1;
    VECTOR_PUSH(&report->arena, &report->skipped, skip);
    if (bridge_remarks_wanted(shrinker->rules.context, PASS))
        bridge_remark(
            function, PASS, skip.reason, false,
            arena_format(&shrinker->arena, "did not rewrite %s: %s", described->name, skip.detail));
}
