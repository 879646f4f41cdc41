#include "cli/link_reports.h"

#include "cli/message.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/json_text.h"
#include "support/text.h"
#include "llvm/symbol_names.h"

#include <jansson.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LISTED_SPECIALIZATIONS = 8,
};

typedef struct {
    const char *path;
    const char *output;
} LinkReport;

typedef VECTOR(LinkReport) LinkReportList;

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static LinkReportList list_reports(Arena *arena, const char *folder)
{
    LinkReportList reports = {0};
    StringList paths = {0};
    Error ignored;
    folder_list_files(arena, folder, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        json_t *json = json_load_file(paths.items[i], 0, NULL);
        const json_t *bytes = json_object_get(json, "output_bytes");
        const char *output =
            json_read_exact_text(arena, bytes ? bytes : json_object_get(json, "output"));
        if (output && *output)
            VECTOR_PUSH(arena, &reports, (LinkReport){paths.items[i], output});
        json_decref(json);
    }
    return reports;
}

/* Leaves out the probes of configure scripts, which are gone by the end of a build. If all outputs
 * are gone, the build has renamed them. */
static LinkReportList list_lasting_reports(Arena *arena, const char *folder)
{
    LinkReportList all = list_reports(arena, folder);
    LinkReportList lasting = {0};
    for (size_t i = 0; i < all.count; i++)
        if (access(all.items[i].output, F_OK) == 0)
            VECTOR_PUSH(arena, &lasting, all.items[i]);
    return lasting.count ? lasting : all;
}

StringList link_reports_outputs(Arena *arena, const char *folder)
{
    LinkReportList reports = list_reports(arena, folder);
    StringList outputs = {0};
    for (size_t i = 0; i < reports.count; i++)
        VECTOR_PUSH(arena, &outputs, reports.items[i].output);
    return outputs;
}

static void print_specialization(const json_t *specialization)
{
    char *name = bridge_symbol_qualified_name(text_at(specialization, "function"));
    size_t variants = json_array_size(json_object_get(specialization, "variants"));
    Arena arena = {0};
    double line = number_at(specialization, "line");
    const char *place =
        line > 0 ? arena_format(&arena, " at %s:%.0f", text_at(specialization, "file"), line) : "";
    text_print_line(stdout, "    %s%s: %s, %zu variant%s, expected gain %.1f%%, %+.0f bytes", name,
                    place, text_at(specialization, "kind"), variants, message_plural(variants),
                    number_at(specialization, "expected_gain_percent"),
                    number_at(specialization, "added_bytes"));
    arena_release(&arena);
    LLVMDisposeMessage(name);
}

static void print_report(const LinkReport *report, const char *working_folder)
{
    json_t *json = json_load_file(report->path, 0, NULL);
    const json_t *specializations = json_object_get(json, "specializations");
    const json_t *summary = json_object_get(json, "summary");
    size_t count = json_array_size(specializations);
    double added_bytes = 0;
    for (size_t i = 0; i < count; i++)
        added_bytes += number_at(json_array_get(specializations, i), "added_bytes");

    text_print_line(stdout, "%s", message_short_path(report->output, working_folder));
    printf("  specialized: %zu place%s, %+.0f bytes\n", count, message_plural(count), added_bytes);
    for (size_t i = 0; i < MIN(count, MAX_LISTED_SPECIALIZATIONS); i++)
        print_specialization(json_array_get(specializations, i));
    if (count > MAX_LISTED_SPECIALIZATIONS)
        printf("    and %zu more\n", count - MAX_LISTED_SPECIALIZATIONS);
    printf("  merged: %.0f of %.0f functions, saving %.0f bytes\n",
           number_at(summary, "functions_merged"), number_at(summary, "functions"),
           number_at(summary, "bytes_saved"));
    size_t rewrites = json_array_size(json_object_get(json, "rewrites"));
    if (rewrites)
        printf("  other changes: %zu, saving %.0f bytes\n", rewrites,
               number_at(summary, "rewrite_bytes_saved"));
    text_print_line(stdout, "  report: %s", message_short_path(report->path, working_folder));
    json_decref(json);
}

void link_reports_summarize(const char *folder, const char *working_folder)
{
    Arena arena = {0};
    LinkReportList reports = list_lasting_reports(&arena, folder);
    for (size_t i = 0; i < reports.count; i++)
        print_report(&reports.items[i], working_folder);
    arena_release(&arena);
}

bool link_reports_copy(const char *folder, const char *destination, Error *error)
{
    Arena arena = {0};
    LinkReportList reports = list_lasting_reports(&arena, folder);
    bool to_folder = file_names_folder(destination);
    bool ok = !to_folder || file_create_folder(destination, error);
    for (size_t i = 0; ok && i < reports.count; i++) {
        const char *path = reports.items[i].path;
        const char *copy = to_folder
                               ? arena_format(&arena, "%s/%s", destination, file_base_name(path))
                               : destination;
        FileContents contents;
        ok = file_read(&arena, path, &contents, error) &&
             file_write(copy, contents.bytes, contents.size, error);
    }
    arena_release(&arena);
    return ok;
}
