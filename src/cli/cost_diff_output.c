#include "cli/cost_diff_output.h"

#include "cli/cost_json.h"
#include "cli/cost_words.h"
#include "support/json_text.h"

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
    fprintf(stream, "%15s%s\n", "", cost_words_printable(arena, text));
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
    fprintf(stream, "Total cost %.4g, was %.4g: %+.2f%%.\n" COST_WORDS_RELATIVE "\n\n",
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

static json_t *name_json(const DigestFunction *function)
{
    return json_text(function ? function->name : NULL);
}

static json_t *change_json(Arena *arena, const DigestFunction *function,
                           const DigestFunction *before, json_t *details)
{
    json_t *json = cost_json_identify(arena, function);
    json_object_update_new(json, json_pack("{so sf sf}", "old_name", name_json(before), "old_cost",
                                           before ? before->cost : 0, "new_cost", function->cost));
    json_object_update_new(json, details);
    return json;
}

static json_t *regression_json(Arena *arena, const Regression *regression)
{
    json_t *reasons = json_array();
    for (size_t i = 0; i < regression->reasons.count; i++)
        json_array_append_new(reasons, json_text(regression->reasons.items[i]));
    return change_json(arena, regression->function, regression->before,
                       json_pack("{sf sf so}", "added_cost", regression->added_cost,
                                 "growth_percent", 100 * regression->growth, "reasons", reasons));
}

static json_t *consequence_json(Arena *arena, const Consequence *consequence)
{
    return change_json(arena, consequence->function, consequence->before,
                       json_pack("{sf sf so so}", "old_calls", consequence->before->calls,
                                 "new_calls", consequence->function->calls, "caller",
                                 name_json(consequence->caller), "cause",
                                 name_json(consequence->cause)));
}

void cost_diff_print_json(FILE *stream, const CostDiff *diff)
{
    Arena arena = {0};
    json_t *regressions = json_array();
    for (size_t i = 0; i < diff->regressions.count; i++)
        json_array_append_new(regressions, regression_json(&arena, &diff->regressions.items[i]));
    json_t *consequences = json_array();
    for (size_t i = 0; i < diff->consequences.count; i++)
        json_array_append_new(consequences, consequence_json(&arena, &diff->consequences.items[i]));
    cost_json_dump(stream, json_pack("{si sf sf sf so so}", "format", DIFF_FORMAT, "old_total",
                                     diff->old_total, "new_total", diff->new_total,
                                     "change_percent", diff->change_percent, "regressions",
                                     regressions, "called_more", consequences));
    arena_release(&arena);
}
