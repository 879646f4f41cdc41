/* The report as JSON. docs/report-format.md describes the format. Fields may only be added. */
#include "report/report.h"

#include "report/report_json.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/json_file.h"
#include "support/json_text.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

enum {
    /* Leaves room for the suffix within the 255 bytes that a file name may have. */
    MAX_STEM_BYTES = 200,
};

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text));
}

static void set_number(json_t *object, const char *key, uint64_t number)
{
    json_object_set_new(object, key, json_integer((json_int_t)number));
}

/* Returns the new, empty array, which `object` owns. */
static json_t *add_array(json_t *object, const char *key)
{
    json_t *array = json_array();
    json_object_set_new(object, key, array);
    return array;
}

static void set_position(json_t *object, const ReportFunction *function)
{
    set_text(object, "file", function->file);
    json_object_set_new(object, "line",
                        function->line ? json_integer(function->line) : json_null());
}

static json_t *member_json(const ReportMember *member)
{
    json_t *json = json_object();
    set_text(json, "name", member->function.name);
    set_position(json, &member->function);
    set_number(json, "bytes", member->bytes);
    set_number(json, "charge_bytes", member->charge_bytes);
    set_number(json, "frame_bytes", member->frame_bytes);
    set_number(json, "calls_rewritten", member->calls_rewritten);
    json_object_set_new(json, "thunk", json_boolean(member->thunk));
    return json;
}

static json_t *line_json(const ReportLine *line, size_t member_count)
{
    if (!line->cells)
        return line->shared ? json_text(line->shared) : json_integer(line->omitted);
    json_t *cells = json_array();
    for (size_t i = 0; i < member_count; i++)
        json_array_append_new(cells, json_text(line->cells[i]));
    return cells;
}

static json_t *alignment_json(const ReportAlignment *alignment, size_t member_count)
{
    json_t *json = json_object();
    set_number(json, "shared", alignment->shared);
    set_number(json, "differing", alignment->differing);
    set_number(json, "partial", alignment->partial);
    json_t *lines = add_array(json, "lines");
    for (size_t i = 0; i < alignment->lines.count; i++)
        json_array_append_new(lines, line_json(&alignment->lines.items[i], member_count));
    return json;
}

static json_t *merge_json(const ReportMerge *merge)
{
    json_t *json = json_object();
    set_number(json, "index", merge->index);
    set_text(json, "kind", merge->kind);
    set_text(json, "merged", merge->merged);
    json_t *functions = add_array(json, "functions");
    json_t *members = add_array(json, "members");
    for (size_t i = 0; i < merge->member_count; i++) {
        json_array_append_new(functions, json_text(merge->members[i].function.name));
        json_array_append_new(members, member_json(&merge->members[i]));
    }
    set_number(json, "bytes_before", merge->bytes_before);
    set_number(json, "bytes_after", merge->bytes_after);
    set_number(json, "charge_bytes", merge->charge_bytes);
    set_number(json, "frame_bytes", merge->frame_bytes);
    set_number(json, "frame_growth", merge->frame_growth);
    set_text(json, "aligner", merge->aligner);
    set_text(json, "constants", merge->constants);
    if (merge->alignment)
        json_object_set_new(json, "alignment",
                            alignment_json(merge->alignment, merge->member_count));
    return json;
}

static json_t *rewrite_json(const ReportRewrite *rewrite)
{
    json_t *json = json_object();
    set_number(json, "index", rewrite->index);
    set_text(json, "kind", rewrite->kind);
    set_text(json, "shared", rewrite->shared);
    json_t *functions = add_array(json, "functions");
    for (size_t i = 0; i < rewrite->function_count; i++)
        json_array_append_new(functions, json_text(rewrite->functions[i].name));
    set_number(json, "places", rewrite->places);
    set_number(json, "bytes_before", rewrite->bytes_before);
    set_number(json, "bytes_after", rewrite->bytes_after);
    return json;
}

static json_t *variant_json(const ReportVariant *variant)
{
    json_t *json = json_object();
    json_t *values = add_array(json, "values");
    for (size_t i = 0; i < variant->value_count; i++)
        json_array_append_new(values,
                              json_pack("{soso}", "operand", json_text(variant->values[i].operand),
                                        "value", json_text(variant->values[i].value)));
    json_object_set_new(json, "share", json_real(variant->share));
    return json;
}

static json_t *histogram_json(const ReportHistogram *histogram)
{
    json_t *json = json_object();
    set_text(json, "operand", histogram->operand);
    json_t *values = add_array(json, "values");
    for (size_t i = 0; i < histogram->bars.count; i++)
        json_array_append_new(values, json_pack("{sosf}", "value",
                                                json_text(histogram->bars.items[i].value), "share",
                                                histogram->bars.items[i].share));
    return json;
}

/* The fields that a specialization and a refused candidate have in common. */
static void set_candidate(json_t *json, const ReportSpecialization *candidate)
{
    set_text(json, "kind", candidate->kind);
    set_text(json, "caller", candidate->caller);
    json_t *variants = add_array(json, "variants");
    for (size_t i = 0; i < candidate->variant_count; i++)
        json_array_append_new(variants, variant_json(&candidate->variants[i]));
    json_object_set_new(json, "expected_gain_percent", json_real(candidate->expected_gain_percent));
    set_number(json, "added_bytes", candidate->added_bytes);
    json_object_set_new(json, "work_percent", json_real(candidate->work_percent));
    set_number(json, "executions", candidate->executions);
    json_t *histograms = add_array(json, "histograms");
    for (size_t i = 0; i < candidate->histograms.count; i++)
        json_array_append_new(histograms, histogram_json(&candidate->histograms.items[i]));
}

static json_t *specialization_json(const ReportSpecialization *specialization)
{
    json_t *json = json_object();
    set_number(json, "index", specialization->index);
    set_text(json, "function", specialization->function.name);
    set_position(json, &specialization->function);
    set_candidate(json, specialization);
    return json;
}

static json_t *choice_json(const ReportChoice *choice)
{
    json_t *json = json_object();
    json_object_set_new(json, "entry", saved_plan_entry_json(&choice->entry));
    set_number(json, "chosen", choice->chosen);
    json_t *conflicts = add_array(json, "conflicts");
    for (size_t i = 0; i < choice->conflicts.count; i++)
        json_array_append_new(conflicts, json_integer(choice->conflicts.items[i]));
    json_object_set_new(json, "predicted_percent", json_real(choice->predicted_percent));
    json_object_set_new(json, "work_percent", json_real(choice->work_percent));
    json_t *features = json_object();
    for (size_t i = 0; i < choice->features.count; i++)
        json_object_set_new(features, choice->features.items[i].name,
                            json_real(choice->features.items[i].value));
    json_object_set_new(json, "features", features);
    return json;
}

static json_t *skip_json(const ReportSkip *skip)
{
    ReportFunction first = skip->function_count ? skip->functions[0] : (ReportFunction){0};
    json_t *json = json_object();
    set_text(json, "reason", skip->reason);
    set_text(json, "detail", skip->detail);
    set_text(json, "function", first.name);
    set_position(json, &first);
    json_t *functions = add_array(json, "functions");
    for (size_t i = 0; i < skip->function_count; i++)
        json_array_append_new(functions, json_text(skip->functions[i].name));
    if (skip->bytes_before || skip->bytes_after) {
        set_number(json, "bytes_before", skip->bytes_before);
        set_number(json, "bytes_after", skip->bytes_after);
    }
    if (skip->candidate)
        set_candidate(json, skip->candidate);
    return json;
}

static json_t *dropped_json(const ReportDropped *dropped)
{
    static const char *const SCOPES[] = {[DROPPED_TRANSFORMATION] = "transformation",
                                         [DROPPED_TRIAL] = "trial",
                                         [DROPPED_STEP] = "step"};
    json_t *json = json_object();
    set_text(json, "step", dropped->step);
    set_text(json, "scope", SCOPES[dropped->scope]);
    json_object_set_new(json, "index", dropped->index ? json_integer(dropped->index) : json_null());
    json_t *functions = add_array(json, "functions");
    for (size_t i = 0; i < dropped->functions.count; i++)
        json_array_append_new(functions, json_text(dropped->functions.items[i]));
    set_text(json, "finding", dropped->finding);
    return json;
}

static json_t *code_json(const ReportCode *code)
{
    json_t *json = json_object();
    set_text(json, "name", code->function.name);
    set_position(json, &code->function);
    set_number(json, "bytes", code->bytes);
    json_object_set_new(json, "measured", json_boolean(code->is_measured));
    json_object_set_new(json, "cost", json_real(code->cost));
    json_object_set_new(json, "profiled", json_boolean(code->is_profiled));
    return json;
}

int64_t report_bytes_saved(const Report *report)
{
    int64_t saved = 0;
    for (size_t i = 0; i < report->merges.count; i++) {
        const ReportMerge *merge = &report->merges.items[i];
        saved += (int64_t)merge->bytes_before - (int64_t)merge->bytes_after;
    }
    return saved;
}

int64_t report_rewrite_bytes_saved(const Report *report)
{
    int64_t saved = 0;
    for (size_t i = 0; i < report->rewrites.count; i++) {
        const ReportRewrite *rewrite = &report->rewrites.items[i];
        saved += (int64_t)rewrite->bytes_before - (int64_t)rewrite->bytes_after;
    }
    return saved;
}

static json_t *summary_json(const Report *report)
{
    json_t *json = json_object();
    set_number(json, "functions", report->functions);
    set_number(json, "functions_merged", report->functions_merged);
    json_object_set_new(json, "bytes_saved", json_integer(report_bytes_saved(report)));
    json_object_set_new(json, "rewrite_bytes_saved",
                        json_integer(report_rewrite_bytes_saved(report)));
    json_object_set_new(json, "training_work", json_real(report->training_work));
    set_number(json, "code_functions", report->code_functions);
    set_number(json, "code_bytes", report->code_bytes);
    return json;
}

/* `tailor build` must find the file again, whatever bytes its path has. */
static void set_output(json_t *json, const char *output)
{
    set_text(json, "output", output);
    json_t *exact = json_exact_text(output);
    if (json_is_array(exact))
        json_object_set(json, "output_bytes", exact);
    json_decref(exact);
}

json_t *report_to_json(const Report *report)
{
    json_t *json = json_object();
    set_number(json, "format", REPORT_FORMAT);
    set_text(json, "tailor", TAILOR_VERSION);
    set_text(json, "target", report->target);
    json_object_set_new(json, "summary", summary_json(report));
    json_t *merges = add_array(json, "merges");
    for (size_t i = 0; i < report->merges.count; i++)
        json_array_append_new(merges, merge_json(&report->merges.items[i]));
    json_t *rewrites = add_array(json, "rewrites");
    for (size_t i = 0; i < report->rewrites.count; i++)
        json_array_append_new(rewrites, rewrite_json(&report->rewrites.items[i]));
    json_t *specializations = add_array(json, "specializations");
    for (size_t i = 0; i < report->specializations.count; i++)
        json_array_append_new(specializations,
                              specialization_json(&report->specializations.items[i]));
    json_t *skipped = add_array(json, "skipped");
    for (size_t i = 0; i < report->skipped.count; i++)
        json_array_append_new(skipped, skip_json(&report->skipped.items[i]));
    json_t *dropped = report->dropped.count ? add_array(json, "dropped") : NULL;
    for (size_t i = 0; i < report->dropped.count; i++)
        json_array_append_new(dropped, dropped_json(&report->dropped.items[i]));
    json_t *choices = report->lists_choices ? add_array(json, "choices") : NULL;
    for (size_t i = 0; i < report->choices.count; i++)
        json_array_append_new(choices, choice_json(&report->choices.items[i]));
    json_t *code = add_array(json, "code");
    for (size_t i = 0; i < report->code.count; i++)
        json_array_append_new(code, code_json(&report->code.items[i]));
    json_t *warnings = add_array(json, "warnings");
    for (size_t i = 0; i < report->warnings.count; i++)
        json_array_append_new(warnings, json_text(report->warnings.items[i]));
    return json;
}

/* The output itself may not exist yet, so only its folder is resolved. */
static const char *absolute_output(Arena *arena, const char *output_name)
{
    char *folder = realpath(file_folder(arena, output_name), NULL);
    if (!folder)
        return output_name;
    const char *path = arena_format(arena, "%s/%s", folder, file_base_name(output_name));
    free(folder);
    return path;
}

/* The hash keeps apart outputs that share a base name, and is the same at every relink. */
static const char *path_in_folder(Arena *arena, const char *folder, const char *output)
{
    if (!output)
        return arena_format(arena, "%s/report.json", folder);
    return arena_format(arena, "%s/%.*s-%08" PRIx32 ".json", folder, MAX_STEM_BYTES,
                        file_base_name(output), (uint32_t)hash_string(0, output));
}

const char *report_file(Arena *arena, const char *path, const char *output_name)
{
    if (!file_names_folder(path))
        return path;
    return path_in_folder(arena, path, output_name ? absolute_output(arena, output_name) : NULL);
}

bool report_write_json(json_t *json, const char *path, const char *output_name, Error *error)
{
    Arena arena = {0};
    bool is_folder = file_names_folder(path);
    if (is_folder && output_name)
        set_output(json, absolute_output(&arena, output_name));
    bool ok = (!is_folder || file_create_folder(path, error)) &&
              json_file_write(report_file(&arena, path, output_name), json,
                              JSON_INDENT(2) | JSON_REAL_PRECISION(4), error);
    arena_release(&arena);
    return ok;
}

bool report_write(const Report *report, const char *path, const char *output_name, Error *error)
{
    json_t *json = report_to_json(report);
    bool ok = report_write_json(json, path, output_name, error);
    json_decref(json);
    return ok;
}
