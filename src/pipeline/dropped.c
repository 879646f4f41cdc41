#include "pipeline/dropped.h"

#include "support/handoff.h"
#include "support/words.h"
#include "llvm/rust_names.h"

#include <inttypes.h>

enum {
    /* One fault can spoil thousands of trials. A few examples tell as much. */
    MOST_DRAFTS = 5,
    MOST_NAMES_SHOWN = 3,
};

static const struct {
    const char *name;    /* for the report */
    const char *all;     /* for people */
    const char *one;     /* NULL if the step can only go as a whole */
    const char *setting; /* turns it off; NULL if there is none */
} STEPS[STEP_COUNT] = {
    [STEP_NONE] = {"unknown", "a first attempt that could not be repeated", NULL, NULL},
    [STEP_INSTRUMENT] = {"instrument", "the instrumentation, and so the profile", NULL, NULL},
    [STEP_ATTACH] = {"attach", "the use of the profile", NULL, NULL},
    [STEP_SPECIALIZE] = {"specialize", "all specialization", "a specialization", "no-specialize"},
    [STEP_PROMOTE] = {"promote", "the promotion of indirect calls", NULL, NULL},
    [STEP_WRAPPERS] = {"wrappers", "the inlining of wrappers", NULL, "no-inlining"},
    [STEP_TWINS] = {"twins", "all folding of twins", "the folding", "no-inlining"},
    [STEP_HOLD_BACK] = {"hold-back", "the holding back of calls", NULL, "no-inlining"},
    [STEP_COLD] = {"cold", "the marking of cold code", NULL, "no-cold"},
    [STEP_LOOP_ALIGNMENT] = {"loop-alignment", "the alignment of loops", NULL, "no-loop-alignment"},
    [STEP_FRAME_POINTERS] = {"frame-pointers", "the frame pointers", NULL, "no-frame-pointers"},
    [STEP_MERGE] = {"merge", "all merging of functions", "a merge", "no-merge"},
    [STEP_INLINE] = {"inline", "all inlining by size", "an inlining in the code", "no-inlining"},
    [STEP_REGIONS] = {"regions", "all sharing of regions", "a shared region", "no-regions"},
    [STEP_BRANCHES] = {"branches", "all fusion of branches", "fused branches", "no-branches"},
    [STEP_CONVENTIONS] = {"conventions", "the change of calling conventions", NULL, "no-backend"},
    [STEP_FRAMES] = {"frames", "the removal of frame pointers", NULL, "no-backend"},
    [STEP_GENERATOR] = {"generator", "the choices for the code generator", NULL, "no-backend"},
};

bool step_is_divisible(StageStep step)
{
    return STEPS[step].one != NULL;
}

static Dropped describe(Arena *arena, StageStep step, DroppedScope scope, const char *finding)
{
    return (Dropped){step,
                     {.step = STEPS[step].name,
                      .scope = scope,
                      .finding = finding ? arena_format(arena, "%s", finding) : NULL}};
}

static StringList last_functions(Report *report)
{
    Arena *arena = &report->arena;
    StringList names = {0};
    uint32_t index = report->transformations;
    if (report->merges.count && report->merges.items[report->merges.count - 1].index == index) {
        const ReportMerge *merge = &report->merges.items[report->merges.count - 1];
        for (size_t i = 0; i < merge->member_count; i++)
            VECTOR_PUSH(arena, &names, merge->members[i].function.name);
    } else if (report->rewrites.count &&
               report->rewrites.items[report->rewrites.count - 1].index == index) {
        const ReportRewrite *rewrite = &report->rewrites.items[report->rewrites.count - 1];
        for (size_t i = 0; i < rewrite->function_count; i++)
            VECTOR_PUSH(arena, &names, rewrite->functions[i].name);
    } else if (report->specializations.count) {
        VECTOR_PUSH(arena, &names,
                    report->specializations.items[report->specializations.count - 1].function.name);
    }
    return names;
}

Dropped dropped_last(Report *report, StageStep step, const char *finding)
{
    Dropped dropped = describe(&report->arena, step, DROPPED_TRANSFORMATION, finding);
    dropped.entry.index = report->transformations;
    dropped.entry.functions = last_functions(report);
    return dropped;
}

static void add_name(Arena *arena, Dropped *dropped, LLVMValueRef function)
{
    if (*name_of(function))
        VECTOR_PUSH(arena, &dropped->entry.functions, arena_format(arena, "%s", name_of(function)));
}

Dropped dropped_draft(Report *report, StageStep step, const char *finding, ValueList functions)
{
    Dropped dropped = describe(&report->arena, step, DROPPED_TRIAL, finding);
    dropped.entry.index = report->transformations + 1;
    for (size_t i = 0; i < functions.count; i++)
        add_name(&report->arena, &dropped, functions.items[i]);
    return dropped;
}

Dropped dropped_step(Report *report, StageStep step, const char *finding, LLVMValueRef witness)
{
    Dropped dropped = describe(&report->arena, step, DROPPED_STEP, finding);
    if (witness)
        add_name(&report->arena, &dropped, witness);
    return dropped;
}

static const char *list_names(Arena *arena, StringList names)
{
    const char *text = names.items[0];
    for (size_t i = 1; i < MIN(names.count, (size_t)MOST_NAMES_SHOWN); i++)
        text = arena_format(arena, "%s, %s", text, names.items[i]);
    if (names.count > MOST_NAMES_SHOWN)
        text = arena_format(arena, "%s and %zu more", text, names.count - MOST_NAMES_SHOWN);
    return text;
}

static const char *subject(Arena *arena, const Dropped *dropped)
{
    StringList names = dropped->entry.functions;
    bool is_one = dropped->entry.scope != DROPPED_STEP && STEPS[dropped->step].one;
    const char *what = is_one ? STEPS[dropped->step].one : STEPS[dropped->step].all;
    if (!is_one && dropped->entry.scope == DROPPED_TRIAL)
        what = arena_format(arena, "a trial for %s", what);
    if (!names.count)
        return what;
    return arena_format(arena, is_one ? "%s of %s" : "%s (see %s)", what, list_names(arena, names));
}

/* Without the suffix that merging and cloning add: exclusion comes before them. */
static const char *exclusion(Arena *arena, const char *prefix, const char *name)
{
    return arena_format(arena, "%sexclude=%.*s", prefix, (int)symbol_stem_length(name), name);
}

static const char *advice(Arena *arena, const char *prefix, const Dropped *dropped)
{
    const ReportDropped *entry = &dropped->entry;
    const char *text = "the same command on the same inputs reproduces it";
    if (entry->index)
        text = arena_format(arena,
                            "the same command with %sbisect=%" PRIu32 " reproduces it, "
                            "%sbisect=%" PRIu32 " stops before it",
                            prefix, entry->index, prefix, entry->index - 1);
    if (entry->functions.count)
        text = arena_format(arena, "%s, %s leaves that function alone", text,
                            exclusion(arena, prefix, entry->functions.items[0]));
    if (STEPS[dropped->step].setting)
        text = arena_format(arena, "%s, %s%s turns the step off", text, prefix,
                            STEPS[dropped->step].setting);
    return text;
}

static bool repeats_drafts(const Report *report, const ReportDropped *entry)
{
    size_t count = 0;
    for (size_t i = 0; i < report->dropped.count; i++) {
        const ReportDropped *other = &report->dropped.items[i];
        if (other->scope != DROPPED_TRIAL || other->step != entry->step)
            continue;
        if (++count == MOST_DRAFTS ||
            (other->functions.count && words_contain(entry->functions, other->functions.items[0])))
            return true;
    }
    return false;
}

void dropped_record(Report *report, const Options *options, Dropped dropped)
{
    Arena *arena = &report->arena;
    if (dropped.entry.scope == DROPPED_TRIAL && repeats_drafts(report, &dropped.entry))
        return;
    const char *finding = dropped.entry.finding;
    VECTOR_PUSH(arena, &report->dropped, dropped.entry);
    VECTOR_PUSH(
        arena, &report->warnings,
        arena_format(
            arena,
            "dropped %s: the result fails LLVM's verifier%s. The output is "
            "correct without it. Please report this bug in Tailor: %s",
            subject(arena, &dropped), finding ? arena_format(arena, " (%s)", finding) : "",
            advice(arena, options->flag_prefix ? options->flag_prefix : FLAG_PREFIX, &dropped)));
}
