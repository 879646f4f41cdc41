#include "cli/cost_words.h"

#include "support/text.h"

#include <string.h>

enum {
    /* With less of its cost in loops, they are not why a function is hot. */
    LEAST_LOOP_PERCENT = 25,
};

const char *cost_words_name(Arena *arena, const char *symbol)
{
    const char *name = digest_display_name(arena, symbol);
    return text_printable(
        arena, strlen(name) <= LONGEST_NAME_BYTES ? name : digest_brief_name(arena, symbol));
}

const char *cost_words_place(Arena *arena, SourcePlace place)
{
    const char *file = place.file ? text_printable(arena, place.file) : "";
    return place.line ? arena_format(arena, "%s:%u", file, place.line) : file;
}

static const char *describe_calls(Arena *arena, const Digest *digest,
                                  const DigestFunction *function)
{
    if (function->calls == 0)
        return function->is_profiled ? "never ran" : "never called";
    const char *times =
        function->calls == 1 ? "once" : arena_format(arena, "%.3g times", function->calls);
    if (function->main_caller == NO_INDEX)
        return arena_format(arena, "%s %s", function->is_root ? "an entry point, run" : "counted",
                            times);
    return arena_format(
        arena, "called %s, most from %s%s", times, function->main_call_depth ? "a loop in " : "",
        digest_brief_name(arena, digest->functions.items[function->main_caller].name));
}

static const char *describe_work(Arena *arena, const DigestFunction *function)
{
    double cost = 0;
    uint32_t depth = 0;
    for (size_t i = 0; i < function->loops.count; i++) {
        const DigestLoop *loop = &function->loops.items[i];
        cost += loop->depth == 1 ? loop->cost : 0;
        depth = MAX(depth, loop->depth);
    }
    double percent = function->cost > 0 ? 100 * cost / function->cost : 0;
    if (percent < LEAST_LOOP_PERCENT)
        return arena_format(arena, "each call costs %.3g", function->cost_per_call);
    if (depth > 1)
        return arena_format(arena, "%.0f%% in loops nested %u deep", percent, depth);
    return arena_format(arena, "%.0f%% in %s", percent,
                        function->loops.count > 1 ? "loops" : "a loop");
}

const char *cost_words_function_reason(Arena *arena, const Digest *digest,
                                       const DigestFunction *function)
{
    return arena_format(arena, "%s%s; %s", describe_calls(arena, digest, function),
                        function->is_recursive ? "; recursive" : "",
                        describe_work(arena, function));
}

const char *cost_words_loop_reason(Arena *arena, const DigestLoop *loop)
{
    static const char *const SOURCES[] = {[TRIPS_GUESSED] = "guessed",
                                          [TRIPS_CONSTANT] = "constant",
                                          [TRIPS_FROM_CALLERS] = "set by its callers",
                                          [TRIPS_PROFILED] = "from the profile"};
    const char *origin =
        loop->place.inlined_from ? digest_brief_name(arena, loop->place.inlined_from) : NULL;
    return arena_format(arena, "%.4g iterations (%s), at depth %u%s%s", loop->trips,
                        SOURCES[loop->source], loop->depth, origin ? "; inlined from " : "",
                        origin ? origin : "");
}
