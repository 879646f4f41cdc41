#include "report/report.h"

#include "report/parts.h"
#include "scratch.h"
#include "support/file.h"
#include "unit.h"

#include <glob.h>
#include <jansson.h>

/* The run that Inputs/report-format-1.json describes. */
static Report sample_report(void)
{
    static const ReportMember members[] = {
        {{"read_speed", "sensors.c", 12}, .bytes = 90, .frame_bytes = 24, .calls_rewritten = 3},
        {{"read_height", NULL, 0}, .bytes = 94, .frame_bytes = 8, .thunk = true, .charge_bytes = 7},
    };
    static const ReportFunction variadic[] = {{"log_line", "log.c", 7}};
    static const ReportFunction unprofitable[] = {{"open_port", "port.c", 20}, {"shut", NULL, 0}};
    const ReportMerge merge = {
        .index = 1,
        .kind = "aligned",
        .merged = "read_speed.merged",
        .members = members,
        .member_count = COUNT_OF(members),
        .bytes_before = 184,
        .bytes_after = 131,
        .frame_bytes = 24,
        .frame_growth = 16,
        .aligner = "progressive",
        .charge_bytes = 7,
    };
    const ReportSkip refused = {"varargs", "it takes variable arguments", variadic, 1, 0, 0, NULL};
    const ReportSkip measured = {"no-saving", "it would not save bytes", unprofitable, 2, 40, 52,
                                 NULL};
    Report report = {.target = "x86_64-pc-linux-gnu", .functions = 5, .functions_merged = 2};
    VECTOR_PUSH(&report.arena, &report.merges, merge);
    VECTOR_PUSH(&report.arena, &report.skipped, refused);
    VECTOR_PUSH(&report.arena, &report.skipped, measured);
    VECTOR_PUSH(&report.arena, &report.warnings, "an example warning");
    return report;
}

static json_t *load(const char *path)
{
    json_error_t error;
    json_t *json = json_load_file(path, 0, &error);
    if (!json)
        fail_msg("%s", error.text);
    return json;
}

/* Releases the report. */
static json_t *write_and_load(Report *report)
{
    Error error;
    assert_true(report_write(report, "report.json", "app", &error));
    arena_release(&report->arena);
    return load("report.json");
}

/* Objects in `actual` may have more fields than in `expected`. */
static void assert_covers(json_t *actual, json_t *expected, const char *field)
{
    if (!actual || json_typeof(actual) != json_typeof(expected))
        fail_msg("'%s' is missing or has another type", field);
    if (json_is_object(expected)) {
        const char *key;
        json_t *value;
        json_object_foreach(expected, key, value)
        {
            assert_covers(json_object_get(actual, key), value, key);
        }
    } else if (json_is_array(expected)) {
        assert_int_equal(json_array_size(actual), json_array_size(expected));
        for (size_t i = 0; i < json_array_size(expected); i++)
            assert_covers(json_array_get(actual, i), json_array_get(expected, i), field);
    } else if (!json_equal(actual, expected)) {
        fail_msg("'%s' has another value", field);
    }
}

TEST(has_every_field_of_format_1)
{
    Report report = sample_report();
    json_t *expected = load(TESTS_FOLDER "/unit/Inputs/report-format-1.json");
    json_t *actual = write_and_load(&report);
    assert_string_equal(json_string_value(json_object_get(actual, "tailor")), TAILOR_VERSION);
    json_object_del(expected, "tailor");
    assert_covers(actual, expected, "report");
    json_decref(actual);
    json_decref(expected);
}

TEST(an_empty_report_has_empty_lists)
{
    Report report = {0};
    json_t *json = write_and_load(&report);
    assert_int_equal(json_unpack(json, "{s:n, s:[!], s:[!], s:[!], s:[!]}", "target", "merges",
                                 "specializations", "skipped", "warnings"),
                     0);
    json_decref(json);
}

TEST(growth_is_a_negative_saving)
{
    Report report = {0};
    VECTOR_PUSH(&report.arena, &report.merges, (ReportMerge){.bytes_before = 5, .bytes_after = 9});
    json_t *json = write_and_load(&report);
    int saved = 0;
    assert_int_equal(json_unpack(json, "{s:{s:i}}", "summary", "bytes_saved", &saved), 0);
    assert_true(saved == -4);
    json_decref(json);
}

TEST(names_may_be_any_bytes)
{
    const ReportFunction function = {"\x01\"caf\xC3\xA9\"\xFF", "caf\xE9.c\xC3", 1};
    Report report = {0};
    VECTOR_PUSH(&report.arena, &report.skipped,
                (ReportSkip){"optnone", "", &function, 1, 0, 0, NULL});
    json_t *json = write_and_load(&report);
    const char *name = NULL;
    const char *file = NULL;
    assert_int_equal(
        json_unpack(json, "{s:[{s:s, s:s}]}", "skipped", "function", &name, "file", &file), 0);
    assert_string_equal(name, "\x01\"caf\u00E9\"\uFFFD");
    assert_string_equal(file, "caf\uFFFD.c\uFFFD");
    json_decref(json);
}

TEST(a_folder_gets_one_report_for_each_output)
{
    Report report = {0};
    Error error;
    assert_true(file_create_folder("debug", &error) && file_create_folder("release", &error));
    assert_true(report_write(&report, "new/reports/", "debug/app", &error));
    assert_true(report_write(&report, "new/reports", "release/app", &error));
    assert_true(report_write(&report, "new/reports", "./debug/../release/app", &error));
    assert_int_equal(scratch_count_files("new/reports"), 2);

    glob_t found;
    assert_int_equal(glob("new/reports/app-*.json", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 2);
    json_t *json = load(found.gl_pathv[0]);
    assert_contains(json_string_value(json_object_get(json, "output")), "/app");
    json_decref(json);
    globfree(&found);
}

TEST(an_unnamed_output_gets_a_fixed_name)
{
    Report report = {0};
    Error error;
    assert_true(report_write(&report, ".", NULL, &error));
    assert_int_equal(access("report.json", R_OK), 0);
}

TEST(a_missing_folder_is_an_error)
{
    Report report = {0};
    Error error;
    assert_false(report_write(&report, "missing/report.json", NULL, &error));
    assert_contains(error.message, "the folder 'missing' does not exist");
}

/* A part with over half of all that a report may list. Sizes and savings start at `least`. */
static const char *large_part(Arena *arena, const char *group, uint64_t least)
{
    Report report = {0};
    for (uint64_t i = 0; i < REPORT_MOST_FUNCTIONS / 2 + 1; i++)
        VECTOR_PUSH(arena, &report.code, (ReportCode){.bytes = least + i});
    char *text = ARENA_NEW(arena, char, REPORT_MOST_ALIGNMENT_BYTES + 1);
    memset(text, 'x', REPORT_MOST_ALIGNMENT_BYTES);
    ReportAlignment alignment = {.shared = 1, .partial = 2};
    VECTOR_PUSH(arena, &alignment.lines, (ReportLine){.shared = text});
    VECTOR_PUSH(arena, &report.merges,
                (ReportMerge){.bytes_before = least, .alignment = &alignment});
    return report_part_address(arena, report_part_text(arena, &report, group), "report.json", NULL);
}

TEST(joined_parts_keep_the_largest_within_the_bounds)
{
    Arena arena = {0};
    StringList parts = {0};
    VECTOR_PUSH(&arena, &parts, large_part(&arena, "a.c", 1));
    VECTOR_PUSH(&arena, &parts, large_part(&arena, "b.c", 100));
    Error error;
    assert_true(report_parts_write(parts, false, &error));
    json_t *json = load("report.json");
    json_t *code = json_object_get(json, "code");
    assert_int_equal(json_array_size(code), REPORT_MOST_FUNCTIONS);
    json_t *last = json_array_get(code, REPORT_MOST_FUNCTIONS - 1);
    assert_int_equal(json_integer_value(json_object_get(last, "bytes")), 3);
    int omitted = 0;
    const char *listed = NULL;
    assert_int_equal(json_unpack(json, "{s:[{s:{s:[i!]}}, {s:{s:[s!]}}]}", "merges", "alignment",
                                 "lines", &omitted, "alignment", "lines", &listed),
                     0);
    assert_int_equal(omitted, 3);
    json_decref(json);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(has_every_field_of_format_1),
        SCRATCH_TEST(an_empty_report_has_empty_lists),
        SCRATCH_TEST(growth_is_a_negative_saving),
        SCRATCH_TEST(names_may_be_any_bytes),
        SCRATCH_TEST(a_folder_gets_one_report_for_each_output),
        SCRATCH_TEST(an_unnamed_output_gets_a_fixed_name),
        SCRATCH_TEST(a_missing_folder_is_an_error),
        SCRATCH_TEST(joined_parts_keep_the_largest_within_the_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
