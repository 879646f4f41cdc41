#include "cli/cost_diff.h"

#include "cli/cost_diff_output.h"
#include "cli/cost_program.h"
#include "cli/cost_saved.h"
#include "cli/message.h"

#include <string.h>

typedef struct {
    StringList inputs;
    bool is_saved;
    Digest digest;
} Side;

static bool have_same_entries(StringList a, StringList b)
{
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++)
        same = strcmp(a.items[i], b.items[i]) == 0;
    return same;
}

/* The option in which they differ, or NULL. */
static const char *find_conflict(const CostSettings *a, const CostSettings *b)
{
    if (a->branches != b->branches || a->local != b->local || a->global != b->global)
        return "--method";
    if (a->price != b->price)
        return "--price";
    if (a->unknown_trips != b->unknown_trips)
        return "--unknown-trips";
    if (a->recursion_factor != b->recursion_factor)
        return "--recursion-factor";
    if (a->external_call != b->external_call)
        return "--external-call";
    if (a->ignore_profile != b->ignore_profile)
        return "--ignore-profile";
    return have_same_entries(a->entries, b->entries) ? NULL : "--entry";
}

static bool read_if_saved(Arena *arena, Side *side, Error *error)
{
    side->is_saved = side->inputs.count == 1 && cost_saved_recognize(side->inputs.items[0]);
    return !side->is_saved || cost_saved_read(arena, side->inputs.items[0], &side->digest, error);
}

static bool check_settings(const Side *side, const CostSettings *settings, Error *error)
{
    const char *option = side->is_saved ? find_conflict(&side->digest.settings, settings) : NULL;
    return !option || error_set(error,
                                "'%s' was estimated with another %s, so the costs cannot be "
                                "compared; save it again with the same options",
                                side->inputs.items[0], option);
}

static bool estimate(Arena *arena, Side *side, const CostArguments *arguments, Error *error)
{
    if (side->is_saved)
        return true;
    CostProgram program;
    bool ok = cost_program_create(&program, side->inputs, arguments, error);
    if (ok)
        side->digest = digest_create(arena, &program.estimate, &arguments->settings);
    cost_program_destroy(&program);
    return ok;
}

static bool is_profiled(const Digest *digest)
{
    for (size_t i = 0; i < digest->functions.count; i++)
        if (digest->functions.items[i].is_profiled)
            return true;
    return false;
}

static bool check_counts(const Side *before, const Side *after, Error *error)
{
    bool old_has_counts = is_profiled(&before->digest);
    return old_has_counts == is_profiled(&after->digest) ||
           error_set(error,
                     "only '%s' has counts from a profile, so the costs cannot be compared; give "
                     "both versions a profile, or estimate both with --ignore-profile",
                     (old_has_counts ? before : after)->inputs.items[0]);
}

static Status compare(FILE *stream, Arena *arena, const Side *before, const Side *after,
                      const CostArguments *arguments)
{
    CostDiff diff = diff_compare(arena, &before->digest, &after->digest);
    if (arguments->view == VIEW_JSON)
        cost_diff_print_json(stream, &diff);
    else
        cost_diff_print_text(stream, &diff, arguments->top);
    if (diff.change_percent <= arguments->fail_above_percent)
        return STATUS_DONE;
    Error error;
    error_set(&error, "the estimated cost grew by %.4g%%, which is above the limit of %g%%",
              diff.change_percent, arguments->fail_above_percent);
    fflush(stream);
    return message_failure(&error);
}

Status cost_diff_run(FILE *stream, Arena *arena, const CostArguments *given)
{
    CostArguments arguments = *given;
    Error error;
    StringList inputs = arguments.inputs;
    Side before = {.inputs = {inputs.items, 1, 1}};
    Side after = {.inputs = {inputs.items + 1, inputs.count - 1, inputs.count - 1}};
    if (!read_if_saved(arena, &before, &error) || !read_if_saved(arena, &after, &error))
        return message_failure(&error);
    if (after.inputs.count > 1 && !before.is_saved)
        return message_usage(&COST_COMMAND,
                             "diff takes one OLD and one NEW; for programs of several files, save "
                             "the old one with --json and give that as OLD");
    /* A saved estimate supplies the options that the command line leaves out. */
    const Side *saved = before.is_saved ? &before : &after;
    bool ok = (!saved->is_saved || cost_arguments_parse(&arguments, arena, given->words,
                                                        saved->digest.settings, &error)) &&
              check_settings(&before, &arguments.settings, &error) &&
              check_settings(&after, &arguments.settings, &error) &&
              estimate(arena, &before, &arguments, &error) &&
              estimate(arena, &after, &arguments, &error) && check_counts(&before, &after, &error);
    return ok ? compare(stream, arena, &before, &after, &arguments) : message_failure(&error);
}
