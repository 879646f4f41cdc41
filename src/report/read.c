#include "report/read.h"

#include "report/report.h"
#include "support/input_limits.h"
#include "support/text.h"

#include <math.h>

/* Sums of such numbers stay finite. */
static const double LARGEST_NUMBER = 1e100;

typedef enum {
    NUMBER,
    FLAG,
    TEXT,
    TEXTS,
    LINES, /* of an alignment */
    OBJECT,
    OBJECTS,
} FieldType;

typedef struct Field {
    const char *key; /* NULL ends a list */
    FieldType type;
    const struct Field *fields;
} Field;

/* clang-format off */
#define FIELD(name, of) {.key = (name), .type = (of)}
#define POSITION FIELD("file", TEXT), FIELD("line", NUMBER)
#define BYTES FIELD("bytes_before", NUMBER), FIELD("bytes_after", NUMBER)

static const Field SUMMARY[] = {
    FIELD("functions", NUMBER), FIELD("functions_merged", NUMBER), FIELD("bytes_saved", NUMBER),
    FIELD("rewrite_bytes_saved", NUMBER), FIELD("code_functions", NUMBER),
    FIELD("code_bytes", NUMBER), {0}};
static const Field MEMBER[] = {
    FIELD("name", TEXT), POSITION, FIELD("bytes", NUMBER), FIELD("thunk", FLAG), {0}};
static const Field ALIGNMENT[] = {
    FIELD("shared", NUMBER), FIELD("differing", NUMBER), FIELD("partial", NUMBER),
    FIELD("lines", LINES), {0}};
static const Field MERGE[] = {
    FIELD("index", NUMBER), FIELD("kind", TEXT), FIELD("merged", TEXT), BYTES,
    FIELD("frame_growth", NUMBER), {"members", OBJECTS, MEMBER}, {"alignment", OBJECT, ALIGNMENT},
    {0}};
static const Field REWRITE[] = {
    FIELD("kind", TEXT), FIELD("shared", TEXT), FIELD("functions", TEXTS), FIELD("places", NUMBER),
    BYTES, {0}};
static const Field VALUE[] = {FIELD("operand", TEXT), FIELD("value", TEXT), {0}};
static const Field VARIANT[] = {{"values", OBJECTS, VALUE}, FIELD("share", NUMBER), {0}};
static const Field BAR[] = {FIELD("value", TEXT), FIELD("share", NUMBER), {0}};
static const Field HISTOGRAM[] = {FIELD("operand", TEXT), {"values", OBJECTS, BAR}, {0}};
static const Field SPECIALIZATION[] = {
    FIELD("index", NUMBER), FIELD("kind", TEXT), FIELD("function", TEXT), FIELD("caller", TEXT),
    POSITION, {"variants", OBJECTS, VARIANT}, {"histograms", OBJECTS, HISTOGRAM},
    FIELD("expected_gain_percent", NUMBER), FIELD("work_percent", NUMBER),
    FIELD("executions", NUMBER), FIELD("added_bytes", NUMBER), {0}};
static const Field SKIP[] = {
    FIELD("reason", TEXT), FIELD("detail", TEXT), FIELD("function", TEXT), FIELD("kind", TEXT),
    FIELD("functions", TEXTS), POSITION, BYTES, FIELD("expected_gain_percent", NUMBER),
    FIELD("work_percent", NUMBER), {0}};
static const Field DROPPED[] = {
    FIELD("step", TEXT), FIELD("scope", TEXT), FIELD("functions", TEXTS), FIELD("finding", TEXT),
    {0}};
static const Field CODE[] = {
    FIELD("name", TEXT), POSITION, FIELD("bytes", NUMBER), FIELD("measured", FLAG),
    FIELD("cost", NUMBER), FIELD("profiled", FLAG), {0}};
static const Field REPORT[] = {
    FIELD("tailor", TEXT), FIELD("output", TEXT), FIELD("target", TEXT),
    {"summary", OBJECT, SUMMARY}, {"merges", OBJECTS, MERGE}, {"rewrites", OBJECTS, REWRITE},
    {"specializations", OBJECTS, SPECIALIZATION}, {"skipped", OBJECTS, SKIP},
    {"dropped", OBJECTS, DROPPED}, {"code", OBJECTS, CODE}, FIELD("warnings", TEXTS),
    FIELD("groups", TEXTS), {0}};
/* clang-format on */

typedef struct {
    const char *bad_key; /* the first field that is not as it should be */
} Reader;

static json_t *copy_value(Reader *reader, const json_t *json, Field field);

static json_t *copy_text(const json_t *json)
{
    Arena scratch = {0};
    json_t *copy =
        json_string(json_is_string(json) ? text_printable(&scratch, json_string_value(json)) : "");
    arena_release(&scratch);
    return copy;
}

static json_t *copy_object(Reader *reader, const json_t *json, const Field *fields)
{
    json_t *copy = json_object();
    for (; fields->key; fields++)
        json_object_set_new(copy, fields->key,
                            copy_value(reader, json_object_get(json, fields->key), *fields));
    return copy;
}

static json_t *copy_list(Reader *reader, const json_t *json, Field list)
{
    json_t *copy = json_array();
    FOR_EACH_ITEM (item, json) {
        Field field = list;
        field.type = list.type == OBJECTS ? OBJECT : TEXT;
        if (list.type == LINES && !json_is_string(item))
            field.type = json_is_array(item) ? TEXTS : NUMBER;
        json_array_append_new(copy, copy_value(reader, item, field));
    }
    return copy;
}

static bool has_type(const json_t *json, FieldType type)
{
    switch (type) {
    case NUMBER:
        return json_is_number(json) && fabs(json_number_value(json)) <= LARGEST_NUMBER;
    case FLAG:
        return json_is_boolean(json);
    case TEXT:
        return json_is_string(json);
    case OBJECT:
        return json_is_object(json);
    default:
        return json_is_array(json);
    }
}

static json_t *copy_value(Reader *reader, const json_t *json, Field field)
{
    if (json && !json_is_null(json) && !has_type(json, field.type) && !reader->bad_key)
        reader->bad_key = field.key;
    switch (field.type) {
    case NUMBER:
        return json_is_integer(json) ? json_copy((json_t *)json)
                                     : json_real(json_number_value(json));
    case FLAG:
        return json_boolean(json_is_true(json));
    case TEXT:
        return copy_text(json);
    case OBJECT:
        return copy_object(reader, json, field.fields);
    default:
        return copy_list(reader, json, field);
    }
}

static bool check_header(const json_t *json, const char *path, Error *error)
{
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (format > REPORT_FORMAT && !json_object_get(json, "kind"))
        return error_set(
            error,
            "the report '%s' has format %lld, and this Tailor reads up to %d; upgrade Tailor", path,
            format, REPORT_FORMAT);
    return (format >= 1 && json_object_get(json, "summary") && json_object_get(json, "merges")) ||
           error_set(error,
                     "'%s' is not a report: it needs \"format\", \"summary\" and \"merges\"; "
                     "link with -ftailor-report=FILE to write one",
                     path);
}

static json_t *parse(FileContents file, const char *path, Error *error)
{
    json_error_t cause;
    json_t *json = json_loadb(file.bytes, file.size, 0, &cause);
    if (!json) {
        error_set(error,
                  "the report '%s' is not valid JSON: line %d: %s; link with -ftailor-report=FILE "
                  "to write one",
                  path, cause.line, cause.text);
        return NULL;
    }
    Reader reader = {0};
    json_t *report = check_header(json, path, error) ? copy_object(&reader, json, REPORT) : NULL;
    json_decref(json);
    if (!reader.bad_key)
        return report;
    json_decref(report);
    error_set(error,
              "the report '%s' is damaged: a \"%s\" has the wrong type or is out of range; link "
              "again to write a new one",
              path, reader.bad_key);
    return NULL;
}

json_t *report_read(const char *path, Error *error)
{
    Arena arena = {0};
    FileContents file;
    json_t *report =
        text_read(&arena, path, MAX_REPORT_BYTES, &file, error) ? parse(file, path, error) : NULL;
    arena_release(&arena);
    return report;
}
