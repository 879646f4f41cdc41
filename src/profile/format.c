/* Each line is parsed alone, so damage costs one function and not the file. A record is checked
 * against all that profile.h promises before it is kept.
 */
#include "profile/format.h"

#include "profile/kind_names.h"
#include "support/file.h"
#include "support/json_text.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FILE_TYPE "tailor-profile"
/* Beyond it, readers that keep numbers as doubles would round. */
#define MAX_JSON_NUMBER (UINT64_C(1) << 53)

enum {
    PROFILE_FORMAT = 1,
    MAX_WIDTH_BITS = 64,
    MASK_BITS = 32,
};

bool format_bits_fit(const ProfileOperand *operand, uint64_t bits)
{
    return operand->width_bits >= MAX_WIDTH_BITS || !(bits >> operand->width_bits);
}

const char *format_site_kind(SiteKind kind)
{
    return SITE_KINDS[kind];
}

const char *format_value_kind(ValueKind kind)
{
    return VALUE_KINDS[kind];
}

static json_t *number_json(uint64_t number)
{
    return number <= MAX_JSON_NUMBER ? json_integer((json_int_t)number)
                                     : json_sprintf("0x%" PRIx64, number);
}

static json_t *value_json(const ProfileOperand *operand, ProfileValue value)
{
    return operand->kind == VALUE_FUNCTION ? json_exact_text(value.symbol)
                                           : number_json(value.bits);
}

static json_t *count_json(json_t *value, uint64_t count, uint32_t runs)
{
    return json_pack("[o,o,o]", value, number_json(count), number_json(runs));
}

static json_t *operand_json(const ProfileOperand *operand)
{
    json_t *values = json_array();
    for (size_t i = 0; i < operand->values.count; i++) {
        const ProfileCount *counted = &operand->values.items[i];
        json_array_append_new(
            values, count_json(value_json(operand, counted->value), counted->count, counted->runs));
    }
    return json_pack("{s:s,s:o,s:s,s:o,s:o,s:o}", "origin", ORIGINS[operand->origin], "index",
                     number_json(operand->index), "kind", VALUE_KINDS[operand->kind], "width",
                     number_json(operand->width_bits), "description",
                     json_exact_text(operand->description), "values", values);
}

static json_t *combination_json(const ProfileSite *site, const ProfileCombination *combination)
{
    json_t *values = json_array();
    for (size_t i = 0; i < site->operands.count; i++)
        json_array_append_new(values,
                              i < MASK_BITS && (combination->operands >> i & 1)
                                  ? value_json(&site->operands.items[i], combination->values[i])
                                  : json_null());
    return count_json(values, combination->count, combination->runs);
}

static json_t *site_json(const ProfileSite *site)
{
    json_t *operands = json_array();
    for (size_t i = 0; i < site->operands.count; i++)
        json_array_append_new(operands, operand_json(&site->operands.items[i]));
    json_t *combinations = json_array();
    for (size_t i = 0; i < site->combinations.count; i++)
        json_array_append_new(combinations, combination_json(site, &site->combinations.items[i]));

    json_t *json = json_pack("{s:s}", "kind", SITE_KINDS[site->kind]);
    json_object_set_new(json, "anchor", number_json(site->anchor));
    json_object_set_new(json, "callee", json_exact_text(site->callee));
    json_object_set_new(json, "file", json_exact_text(site->file));
    json_object_set_new(json, "line", number_json(site->line));
    json_object_set_new(json, "column", number_json(site->column));
    json_object_set_new(json, "executions", number_json(site->executions));
    json_object_set_new(json, "samples", number_json(site->samples));
    json_object_set_new(json, "runs", number_json(site->runs));
    json_object_set_new(json, "operands", operands);
    json_object_set_new(json, "combinations", combinations);
    return json;
}

static json_t *function_json(const ProfileFunction *function)
{
    json_t *counts = json_array();
    for (size_t i = 0; i < function->counts.count; i++)
        json_array_append_new(counts, number_json(function->counts.items[i]));
    json_t *sites = json_array();
    for (size_t i = 0; i < function->sites.count; i++)
        json_array_append_new(sites, site_json(&function->sites.items[i]));
    return json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "name", json_exact_text(function->name), "source",
                     json_exact_text(function->source), "body_hash",
                     number_json(function->body_hash), "flow_hash",
                     number_json(function->flow_hash), "counts", counts, "sites", sites);
}

static json_t *header_json(const Profile *profile)
{
    return json_pack("{s:s,s:i,s:o,s:b,s:o}", "type", FILE_TYPE, "format", PROFILE_FORMAT, "runs",
                     number_json(profile->runs), "census", profile->is_census, "functions",
                     number_json(profile->functions.count));
}

/* Takes ownership of `json`. */
static bool write_line(FILE *stream, json_t *json)
{
    bool ok = json_dumpf(json, stream, JSON_COMPACT) == 0 && fputc('\n', stream) != EOF;
    json_decref(json);
    return ok;
}

bool profile_write(const Profile *profile, const char *path, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    bool ok = stream && write_line(stream, header_json(profile));
    for (size_t i = 0; ok && i < profile->functions.count; i++)
        ok = write_line(stream, function_json(&profile->functions.items[i]));
    ok = stream && fclose(stream) == 0 && ok;
    ok = ok ? file_write(path, text, size, error)
            : error_set(error, "cannot write '%s': out of memory", path);
    free(text);
    return ok;
}

/* Readers return something harmless for a bad field and leave `damaged` set. */
typedef struct {
    Arena *arena;
    bool damaged;
} Parser;

static void require(Parser *parser, bool condition)
{
    parser->damaged |= !condition;
}

static uint64_t read_number(Parser *parser, const json_t *json, uint64_t limit)
{
    uint64_t number = (uint64_t)json_integer_value(json);
    const char *text = json_string_value(json);
    if (text) {
        char *end;
        errno = 0;
        number = strtoull(text, &end, 16);
        require(parser, strncmp(text, "0x", 2) == 0 && !*end && !errno);
    } else {
        require(parser, json_is_integer(json) && json_integer_value(json) >= 0);
    }
    require(parser, number <= limit);
    return number;
}

static uint64_t read_u64(Parser *parser, const json_t *object, const char *key)
{
    return read_number(parser, json_object_get(object, key), UINT64_MAX);
}

static uint32_t read_u32(Parser *parser, const json_t *object, const char *key)
{
    return (uint32_t)read_number(parser, json_object_get(object, key), UINT32_MAX);
}

static const char *read_text(Parser *parser, const json_t *json)
{
    if (!json || json_is_null(json))
        return NULL;
    const char *text = json_read_exact_text(parser->arena, json);
    require(parser, text != NULL);
    return text;
}

static unsigned read_choice(Parser *parser, const json_t *json, const char *const *names,
                            size_t count)
{
    for (unsigned i = 0; json_is_string(json) && i < count; i++)
        if (strcmp(json_string_value(json), names[i]) == 0)
            return i;
    parser->damaged = true;
    return 0;
}

static const json_t *read_array(Parser *parser, const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    require(parser, json_is_array(array));
    return array;
}

static ProfileValue read_value(Parser *parser, const json_t *json, const ProfileOperand *operand)
{
    ProfileValue value = {0};
    if (operand->kind == VALUE_FUNCTION) {
        value.symbol = read_text(parser, json);
        require(parser, value.symbol != NULL);
    } else {
        value.bits = read_number(parser, json, UINT64_MAX);
        require(parser, format_bits_fit(operand, value.bits));
    }
    return value;
}

static ProfileOperand read_operand(Parser *parser, const json_t *json, const ProfileSite *site)
{
    ProfileOperand operand = {0};
    operand.origin =
        read_choice(parser, json_object_get(json, "origin"), ORIGINS, COUNT_OF(ORIGINS));
    operand.index = read_u32(parser, json, "index");
    operand.kind =
        read_choice(parser, json_object_get(json, "kind"), VALUE_KINDS, COUNT_OF(VALUE_KINDS));
    operand.width_bits =
        (uint32_t)read_number(parser, json_object_get(json, "width"), MAX_WIDTH_BITS);
    operand.description = read_text(parser, json_object_get(json, "description"));
    const json_t *values = read_array(parser, json, "values");
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *entry = json_array_get(values, i);
        ProfileCount counted = {
            .value = read_value(parser, json_array_get(entry, 0), &operand),
            .count = read_number(parser, json_array_get(entry, 1), site->samples),
            .runs = (uint32_t)read_number(parser, json_array_get(entry, 2), site->runs),
        };
        VECTOR_PUSH(parser->arena, &operand.values, counted);
    }
    return operand;
}

static ProfileCombination read_combination(Parser *parser, const json_t *json,
                                           const ProfileSite *site)
{
    ProfileCombination combination = {
        .count = read_number(parser, json_array_get(json, 1), site->samples),
        .runs = (uint32_t)read_number(parser, json_array_get(json, 2), site->runs),
    };
    const json_t *values = json_array_get(json, 0);
    require(parser, json_array_size(values) == site->operands.count);
    if (parser->damaged)
        return combination;
    combination.values = ARENA_NEW(parser->arena, ProfileValue, site->operands.count);
    for (size_t i = 0; i < MIN(site->operands.count, MASK_BITS); i++) {
        const json_t *value = json_array_get(values, i);
        if (json_is_null(value))
            continue;
        combination.operands |= UINT32_C(1) << i;
        combination.values[i] = read_value(parser, value, &site->operands.items[i]);
    }
    require(parser, __builtin_popcount(combination.operands) >= 2);
    return combination;
}

static ProfileSite read_site(Parser *parser, const json_t *json)
{
    ProfileSite site = {
        .kind =
            read_choice(parser, json_object_get(json, "kind"), SITE_KINDS, COUNT_OF(SITE_KINDS)),
        .anchor = read_u32(parser, json, "anchor"),
        .callee = read_text(parser, json_object_get(json, "callee")),
        .file = read_text(parser, json_object_get(json, "file")),
        .line = read_u32(parser, json, "line"),
        .column = read_u32(parser, json, "column"),
        .executions = read_u64(parser, json, "executions"),
        .samples = read_u64(parser, json, "samples"),
        .runs = read_u32(parser, json, "runs"),
    };
    const json_t *operands = read_array(parser, json, "operands");
    for (size_t i = 0; i < json_array_size(operands); i++)
        VECTOR_PUSH(parser->arena, &site.operands,
                    read_operand(parser, json_array_get(operands, i), &site));
    const json_t *combinations = read_array(parser, json, "combinations");
    for (size_t i = 0; i < json_array_size(combinations); i++)
        VECTOR_PUSH(parser->arena, &site.combinations,
                    read_combination(parser, json_array_get(combinations, i), &site));
    return site;
}

static ProfileFunction read_function(Parser *parser, const json_t *json)
{
    ProfileFunction function = {
        .name = read_text(parser, json_object_get(json, "name")),
        .source = read_text(parser, json_object_get(json, "source")),
        .body_hash = read_u64(parser, json, "body_hash"),
        .flow_hash = read_u64(parser, json, "flow_hash"),
    };
    require(parser, function.name != NULL);
    if (!function.source)
        function.source = "";
    const json_t *counts = read_array(parser, json, "counts");
    for (size_t i = 0; i < json_array_size(counts); i++)
        VECTOR_PUSH(parser->arena, &function.counts,
                    read_number(parser, json_array_get(counts, i), UINT64_MAX));
    const json_t *sites = read_array(parser, json, "sites");
    for (size_t i = 0; i < json_array_size(sites); i++)
        VECTOR_PUSH(parser->arena, &function.sites, read_site(parser, json_array_get(sites, i)));
    return function;
}

typedef struct {
    const char *next;
    const char *end;
} Lines;

/* Returns false at the end. `*json` is NULL for a line that is not JSON. */
static bool next_line(Lines *lines, json_t **json)
{
    while (lines->next < lines->end && *lines->next && strchr(" \t\r\n", *lines->next))
        lines->next++;
    if (lines->next == lines->end)
        return false;
    const char *start = lines->next;
    const char *line_end = memchr(start, '\n', (size_t)(lines->end - start));
    lines->next = line_end ? line_end : lines->end;
    *json = json_loadb(start, (size_t)(lines->next - start), 0, NULL);
    return true;
}

bool format_recognize(const char *bytes, size_t size)
{
    Lines lines = {bytes, bytes + size};
    json_t *header = NULL;
    next_line(&lines, &header);
    const char *type = json_string_value(json_object_get(header, "type"));
    bool recognized = type && strcmp(type, FILE_TYPE) == 0;
    json_decref(header);
    return recognized;
}

static bool read_header(Profile *profile, const json_t *header, uint32_t *functions,
                        const char *path, Error *error)
{
    Parser parser = {.arena = &profile->arena};
    uint64_t format = read_u64(&parser, header, "format");
    if (!parser.damaged && format > PROFILE_FORMAT)
        return error_set(error,
                         "'%s' has profile format %" PRIu64 ", and this Tailor reads up to format "
                         "%d; use a newer Tailor, or train again with this one",
                         path, format, PROFILE_FORMAT);
    profile->runs = read_u32(&parser, header, "runs");
    profile->is_census = json_is_true(json_object_get(header, "census"));
    *functions = read_u32(&parser, header, "functions");
    return (format && !parser.damaged) ||
           error_set(error, "the first line of '%s' is damaged; merge the raw profiles again",
                     path);
}

bool format_parse(Profile *empty, const char *bytes, size_t size, const char *path, Error *error)
{
    Lines lines = {bytes, bytes + size};
    json_t *json = NULL;
    uint32_t announced = 0;
    next_line(&lines, &json);
    bool ok = read_header(empty, json, &announced, path, error);
    json_decref(json);
    while (ok && next_line(&lines, &json)) {
        Parser parser = {.arena = &empty->arena};
        ProfileFunction function = read_function(&parser, json);
        json_decref(json);
        if (parser.damaged)
            empty->damaged_records++;
        else
            VECTOR_PUSH(&empty->arena, &empty->functions, function);
    }
    /* A file that was cut short has lost whole lines. */
    if (announced > empty->functions.count + empty->damaged_records)
        empty->damaged_records = announced - (uint32_t)empty->functions.count;
    return ok;
}
