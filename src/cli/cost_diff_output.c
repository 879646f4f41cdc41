#include "cli/cost_diff_output.h"

#include "cli/cost_json.h"
#include "cli/cost_words.h"
#include "support/text.h"

#include <string.h>

enum {
    DIFF_FORMAT = 1,
};

static void print_function(FILE *stream, Arena *arena, const DigestFunction *function,
                           double added_cost)
{
    fprintf(stream, "%+11.4g  %s  %s\n", added_cost, cost_words_name(arena, function->name),
            cost_words_place(arena, function->place));
}

static void print_detail(FILE *stream, Arena *arena, const char *text)
{
    fprintf(stream, "%15s%s\n", "", text_printable(arena, text));
}

static void print_rest(FILE *stream, size_t count, size_t top)
{
    if (count > top)
        fprintf(stream, "%13s%zu more; --top all shows them\n", "", count - top);
}

static void print_regression(FILE *stream, Arena *arena, const Regression *regression)
{
    print_function(stream, arena, regression->function, regression->added_cost);
    for (size_t i = 0; i < regression->reasons.count; i++)
        print_detail(stream, arena, regression->reasons.items[i]);
    if (regression->before && strcmp(regression->before->name, regression->function->name) != 0)
        print_detail(
            stream, arena,
            arena_format(arena, "(was %s)", digest_display_name(arena, regression->before->name)));
}

static const char *explain(Arena *arena, const Consequence *consequence)
{
    bool is_remote = consequence->cause && consequence->cause != consequence->caller;
    return arena_format(arena, "called %.3g times instead of %.3g, by %s%s%s",
                        consequence->function->calls, consequence->before->calls,
                        digest_brief_name(arena, consequence->caller->name),
                        is_remote ? ", because of " : "",
                        is_remote ? digest_brief_name(arena, consequence->cause->name) : "");
}

void cost_diff_print_text(FILE *stream, const CostDiff *diff, size_t top)
{
    Arena arena = {0};
    fprintf(stream, "Unscaled total cost %.4g, was %.4g: %+.2f%%.\n" COST_WORDS_RELATIVE "\n\n",
            diff->new_total, diff->old_total, diff->change_percent);
    if (diff->regressions.count)
        fprintf(stream, "%11s  Function that got dearer, with what it calls\n", "Added");
    else
        fputs("No function got clearly dearer.\n", stream);
    for (size_t i = 0; i < MIN(top, diff->regressions.count); i++)
        print_regression(stream, &arena, &diff->regressions.items[i]);
    print_rest(stream, diff->regressions.count, top);

    if (diff->consequences.count)
        fprintf(stream, "\n%11s  Function that is only called more often\n", "Added");
    for (size_t i = 0; i < MIN(top, diff->consequences.count); i++) {
        const Consequence *consequence = &diff->consequences.items[i];
        print_function(stream, &arena, consequence->function,
                       consequence->function->cost - consequence->before->cost);
        print_detail(stream, &arena, explain(&arena, consequence));
    }
    print_rest(stream, diff->consequences.count, top);
    arena_release(&arena);
}

static const char *name_or_null(const DigestFunction *function)
{
    return function ? function->name : NULL;
}

static void open_change(BridgeJson *json, Arena *arena, const DigestFunction *function,
                        const DigestFunction *before)
{
    bridge_json_open_object(json, NULL);
    cost_json_identify(json, arena, function);
    bridge_json_text(json, "old_name", name_or_null(before));
    bridge_json_real(json, "old_cost", before ? before->cost : 0);
    bridge_json_real(json, "new_cost", function->cost);
}

static void add_regression(BridgeJson *json, Arena *arena, const Regression *regression)
{
    open_change(json, arena, regression->function, regression->before);
    bridge_json_real(json, "added_cost", regression->added_cost);
    bridge_json_real(json, "growth_percent", 100 * regression->growth);
    bridge_json_open_array(json, "reasons");
    for (size_t i = 0; i < regression->reasons.count; i++)
        bridge_json_text(json, NULL, regression->reasons.items[i]);
    bridge_json_close(json);
    bridge_json_close(json);
}

static void add_consequence(BridgeJson *json, Arena *arena, const Consequence *consequence)
{
    open_change(json, arena, consequence->function, consequence->before);
    bridge_json_real(json, "old_calls", consequence->before->calls);
    bridge_json_real(json, "new_calls", consequence->function->calls);
    bridge_json_text(json, "caller", consequence->caller->name);
    bridge_json_text(json, "cause", name_or_null(consequence->cause));
    bridge_json_close(json);
}

void cost_diff_print_json(FILE *stream, const CostDiff *diff)
{
    Arena arena = {0};
    BridgeJson *json = bridge_json_create(stream);
    bridge_json_open_object(json, NULL);
    bridge_json_integer(json, "format", DIFF_FORMAT);
    bridge_json_real(json, "old_total", diff->old_total);
    bridge_json_real(json, "new_total", diff->new_total);
    bridge_json_real(json, "change_percent", diff->change_percent);
    bridge_json_open_array(json, "regressions");
    for (size_t i = 0; i < diff->regressions.count; i++)
        add_regression(json, &arena, &diff->regressions.items[i]);
    bridge_json_close(json);
    bridge_json_open_array(json, "called_more");
    for (size_t i = 0; i < diff->consequences.count; i++)
        add_consequence(json, &arena, &diff->consequences.items[i]);
    bridge_json_close(json);
    bridge_json_close(json);
    bridge_json_destroy(json);
    arena_release(&arena);
}
