#include "cli/report_summary.h"

#include "cli/message.h"
#include "report/names.h"
#include "report/read.h"
#include "support/text.h"

#include <math.h>
#include <string.h>
#include <unistr.h>

enum {
    LISTED_ITEMS = 5,
    LONGEST_NAME = 56,
};

/* Less would show as 0.0%. */
static const double LEAST_PERCENT = 0.05;

static const char *name_at(Arena *arena, const json_t *item, const char *key)
{
    const char *symbol = field_text(item, key);
    const char *name = name_in_brief(arena, symbol ? symbol : "");
    if (strlen(name) <= LONGEST_NAME)
        return name;
    const uint8_t *broken = u8_check((const uint8_t *)name, LONGEST_NAME);
    return arena_format(arena, "%.*s...",
                        broken ? (int)((const char *)broken - name) : LONGEST_NAME, name);
}

static void print_merge(Arena *arena, const json_t *merge)
{
    text_print_line(stdout, "  %7.0f bytes  %s (%zu functions, %s)",
                    field_number(merge, "bytes_before") - field_number(merge, "bytes_after"),
                    name_at(arena, json_array_get(json_object_get(merge, "members"), 0), "name"),
                    field_count(merge, "members"), field_text(merge, "kind"));
}

static void print_specialization(Arena *arena, const json_t *item)
{
    double line = field_number(item, "line");
    size_t variants = field_count(item, "variants");
    text_print_line(stdout, "  %12.1f%%  %s%s (%s, %zu variant%s)",
                    field_number(item, "expected_gain_percent"), name_at(arena, item, "function"),
                    line > 0 ? arena_format(arena, " at %s:%.0f", field_text(item, "file"), line)
                             : "",
                    field_text(item, "kind"), variants, message_plural(variants));
}

static void print_missed_bytes(Arena *arena, const json_t *skip)
{
    double forgone = field_number(skip, "forgone");
    double size = field_number(skip, "size");
    const char *stake = forgone > 0
                            ? arena_format(arena, " (its group would save %.0f bytes)", forgone)
                        : size > 0 ? arena_format(arena, " (%.0f bytes long)", size)
                                   : "";
    text_print_line(stdout, "  %s%s: %s", name_at(arena, skip, "function"), stake,
                    field_text(skip, "detail"));
}

static void print_missed_time(Arena *arena, const json_t *skip)
{
    double gain = field_number(skip, "expected_gain_percent");
    double work = field_number(skip, "work_percent");
    const char *stake = gain >= LEAST_PERCENT   ? arena_format(arena, " (might gain %.1f%%)", gain)
                        : work >= LEAST_PERCENT ? arena_format(arena, " (%.1f%% of the work)", work)
                                                : "";
    text_print_line(stdout, "  %s%s: %s", name_at(arena, skip, "function"), stake,
                    field_text(skip, "detail"));
}

static void print_dropped(Arena *arena, const json_t *dropped)
{
    (void)arena;
    text_print_line(stdout, "  %s of %s: %s", field_text(dropped, "scope"),
                    field_text(dropped, "step"), field_text(dropped, "finding"));
}

static void print_warning(Arena *arena, const json_t *warning)
{
    (void)arena;
    text_print_line(stdout, "  %s", json_string_value(warning));
}

static void print_list(const json_t *view, const char *key, const char *heading,
                       void (*print)(Arena *, const json_t *))
{
    Arena scratch = {0};
    size_t listed = 0;
    FOR_EACH_ITEM (item, json_object_get(view, key)) {
        if (listed == LISTED_ITEMS || json_is_true(json_object_get(item, "settled")))
            break;
        if (!listed++)
            printf("\n%s:\n", heading);
        print(&scratch, item);
    }
    arena_release(&scratch);
    if (listed && field_count(view, key) > listed)
        printf("  and %zu more\n", field_count(view, key) - listed);
}

static void print_totals(const json_t *view)
{
    const json_t *summary = json_object_get(view, "summary");
    const json_t *totals = json_object_get(view, "totals");
    double saved = field_number(totals, "saved_bytes");
    size_t rewrites = field_count(view, "rewrites");
    printf("  Size: %.0f bytes %s (measured function by function, not on the linked file)\n",
           fabs(saved), saved < 0 ? "added" : "saved");
    printf("        %.0f by merging %.0f of %.0f functions, %.0f by %zu other change%s\n",
           field_number(summary, "bytes_saved"), field_number(summary, "functions_merged"),
           field_number(summary, "functions"), field_number(summary, "rewrite_bytes_saved"),
           rewrites, message_plural(rewrites));
    size_t count = field_count(view, "specializations");
    if (count)
        printf("  Time: %.1f%% less work from %zu specialization%s, for %.0f more bytes "
               "(estimated, not timed)\n",
               field_number(totals, "gain_percent"), count, message_plural(count),
               field_number(totals, "added_bytes"));
    else
        puts("  Time: nothing was specialized");
}

void report_summary_print(const json_t *view)
{
    const char *target = field_text(view, "target");
    text_print_line(stdout, "%s (%s)", field_text(view, "title"),
                    *target ? target : "the link held no bitcode");
    print_totals(view);
    print_list(view, "merges", "Largest merges", print_merge);
    print_list(view, "specializations", "Specializations", print_specialization);
    print_list(view, "missed_bytes", "Not shrunk", print_missed_bytes);
    print_list(view, "missed_time", "Not specialized", print_missed_time);
    print_list(view, "dropped", "Dropped after failing verification", print_dropped);
    print_list(view, "warnings", "Warnings", print_warning);
}
