#include "report/parts.h"

#include "report/fields.h"
#include "report/report_json.h"
#include "support/file.h"
#include "support/json_text.h"

#include <stdlib.h>
#include <string.h>

static const char *to_line(Arena *arena, json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT);
    const char *line = arena_string(arena, text, strlen(text));
    free(text);
    json_decref(json);
    return line;
}

/* The name comes first, so that the lines sort by it. */
const char *report_part_text(Arena *arena, const Report *report, const char *group)
{
    return to_line(
        arena, json_pack("{soso}", "group", json_text(group), "report", report_to_json(report)));
}

const char *report_part_address(Arena *arena, const char *part, const char *path,
                                const char *output_name)
{
    return to_line(arena, json_pack("[ooo]", json_loads(part, 0, NULL), json_exact_text(path),
                                    json_exact_text(output_name ? output_name : "a.out")));
}

static void add_numbers(json_t *sums, json_t *numbers)
{
    const char *key;
    json_t *number;
    json_object_foreach(numbers, key, number)
    {
        const json_t *sum = json_object_get(sums, key);
        if (json_is_integer(number))
            json_object_set_new(sums, key,
                                json_integer(json_integer_value(sum) + json_integer_value(number)));
        else if (json_is_real(number))
            json_object_set_new(sums, key,
                                json_real(json_real_value(sum) + json_real_value(number)));
    }
}

/* A choice names those that it excludes by their places. */
static void shift_conflicts(json_t *choices, size_t offset)
{
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *conflicts = json_object_get(json_array_get(choices, i), "conflicts");
        for (size_t j = 0; j < json_array_size(conflicts); j++) {
            json_t *place = json_array_get(conflicts, j);
            json_integer_set(place, json_integer_value(place) + (json_int_t)offset);
        }
    }
}

/* Each group counts its transformations from 1. */
static void name_group(json_t *entries, json_t *group)
{
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (json_object_get(json_array_get(entries, i), "index"))
            json_object_set(json_array_get(entries, i), "group", group);
}

static double training_work_of(const json_t *report)
{
    return json_number_value(json_object_get(json_object_get(report, "summary"), "training_work"));
}

/* A part's percentages are of its own work. Scaled by that, they add up across parts. */
static void scale_percentages(json_t *report, double factor)
{
    static const char *const LISTS[] = {"specializations", "skipped"};
    static const char *const FIELDS[] = {"expected_gain_percent", "work_percent"};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        FOR_EACH_ITEM (entry, json_object_get(report, LISTS[i])) {
            for (size_t j = 0; j < COUNT_OF(FIELDS); j++) {
                json_t *percent = json_object_get(entry, FIELDS[j]);
                json_real_set(percent, json_real_value(percent) * factor);
            }
        }
    }
}

static Rank by_size(const json_t *code)
{
    return (Rank){{field_number(code, "bytes")}};
}

/* Each part kept to the bounds of a whole report, so their sum may not. */
static void trim(json_t *whole)
{
    json_t *code = fields_rank(json_object_get(whole, "code"), by_size);
    while (json_array_size(code) > REPORT_MOST_FUNCTIONS)
        json_array_remove(code, json_array_size(code) - 1);
    json_object_set_new(whole, "code", code);

    json_t *merges = fields_rank(json_object_get(whole, "merges"), fields_by_saving);
    size_t bytes = 0;
    FOR_EACH_ITEM (merge, merges) {
        json_t *alignment = json_object_get(merge, "alignment");
        double lines = field_number(alignment, "shared") + field_number(alignment, "differing") +
                       field_number(alignment, "partial");
        if (bytes >= REPORT_MOST_ALIGNMENT_BYTES)
            json_object_set_new(alignment, "lines", json_pack("[I]", (json_int_t)lines));
        bytes += json_dumpb(json_object_get(alignment, "lines"), NULL, 0, JSON_INDENT(2));
    }
    json_decref(merges);
}

static void add_report(json_t *whole, json_t *part, json_t *group)
{
    scale_percentages(part, training_work_of(part));
    shift_conflicts(json_object_get(part, "choices"),
                    json_array_size(json_object_get(whole, "choices")));
    const char *key;
    json_t *value;
    json_object_foreach(part, key, value)
    {
        name_group(value, group);
        json_t *present = json_object_get(whole, key);
        if (!present || json_is_null(present))
            json_object_set(whole, key, value);
        else if (json_is_array(present))
            json_array_extend(present, value);
        else if (strcmp(key, "summary") == 0)
            add_numbers(present, value);
    }
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool report_parts_write(StringList parts, bool extends, Error *error)
{
    qsort((void *)parts.items, parts.count, sizeof *parts.items, compare_lines);
    Arena arena = {0};
    const char *path = NULL;
    const char *output = NULL;
    json_t *whole = NULL;
    json_t *groups = json_array();
    for (size_t i = 0; i < parts.count; i++) {
        json_t *line = json_loads(parts.items[i], 0, NULL);
        if (!whole) {
            path = json_read_exact_text(&arena, json_array_get(line, 1));
            output = json_read_exact_text(&arena, json_array_get(line, 2));
            whole = extends ? json_load_file(report_file(&arena, path, output), 0, NULL) : NULL;
            whole = whole ? whole : json_object();
            scale_percentages(whole, training_work_of(whole));
        }
        const json_t *part = json_array_get(line, 0);
        json_array_append(groups, json_object_get(part, "group"));
        add_report(whole, json_object_get(part, "report"), json_object_get(part, "group"));
        json_decref(line);
    }
    scale_percentages(whole, 1 / MAX(training_work_of(whole), 1));
    trim(whole);
    json_object_set_new(whole, "groups", groups);
    bool ok = report_write_json(whole, path, output, error);
    json_decref(whole);
    arena_release(&arena);
    return ok;
}
