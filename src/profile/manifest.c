/* Every training process writes the manifest out again, so records are arrays without keys. Their
 * order, and the numbers of the enumerations, are part of the raw format.
 */
#include "profile/manifest.h"

#include "runtime/layout.h"
#include "support/input_limits.h"
#include "support/json_text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WIDTH_BITS = 64,
};

static json_t *site_json(const ProfileSite *site)
{
    json_t *operands = json_array();
    for (size_t i = 0; i < site->operands.count; i++) {
        const ProfileOperand *operand = &site->operands.items[i];
        json_array_append_new(operands,
                              json_pack("[iIiio]", operand->origin, (json_int_t)operand->index,
                                        operand->kind, operand->width_bits,
                                        json_exact_text(operand->description)));
    }
    return json_pack("[iIooIIo]", site->kind, (json_int_t)site->anchor,
                     json_exact_text(site->callee), json_exact_text(site->file),
                     (json_int_t)site->line, (json_int_t)site->column, operands);
}

static json_t *function_json(const ProfileFunction *function)
{
    json_t *sites = json_array();
    for (size_t i = 0; i < function->sites.count; i++)
        json_array_append_new(sites, site_json(&function->sites.items[i]));
    return json_pack("[ooIIIo]", json_exact_text(function->name), json_exact_text(function->source),
                     (json_int_t)function->body_hash, (json_int_t)function->flow_hash,
                     (json_int_t)function->counts.count, sites);
}

const char *manifest_write(Arena *arena, const Manifest *manifest)
{
    json_t *functions = json_array();
    for (size_t i = 0; i < manifest->functions.count; i++)
        json_array_append_new(functions, function_json(&manifest->functions.items[i]));
    json_t *targets = json_array();
    for (size_t i = 0; i < manifest->targets.count; i++)
        json_array_append_new(targets, json_exact_text(manifest->targets.items[i]));

    json_t *json = json_pack("{sbsoso}", "census", manifest->is_census, "functions", functions,
                             "targets", targets);
    size_t length = json_dumpb(json, NULL, 0, JSON_COMPACT);
    char *text = ARENA_NEW(arena, char, length + 1);
    json_dumpb(json, text, length, JSON_COMPACT);
    json_decref(json);
    return text;
}

/* Reading goes on past a fault, with harmless values, and fails at the end. */
typedef struct {
    Arena *arena;
    uint64_t *counters;
    bool is_malformed;
} Parser;

static uint64_t parse_hash(Parser *parser, const json_t *array, size_t index)
{
    const json_t *json = json_array_get(array, index);
    parser->is_malformed |= !json_is_integer(json);
    return (uint64_t)json_integer_value(json);
}

static uint32_t parse_number(Parser *parser, const json_t *array, size_t index, uint32_t most)
{
    uint64_t number = parse_hash(parser, array, index);
    parser->is_malformed |= number > most;
    return parser->is_malformed ? 0 : (uint32_t)number;
}

static const char *parse_text(Parser *parser, const json_t *array, size_t index)
{
    const char *text = json_read_exact_text(parser->arena, json_array_get(array, index));
    parser->is_malformed |= !text;
    return text ? text : "";
}

static const char *parse_optional_text(Parser *parser, const json_t *array, size_t index)
{
    return json_is_null(json_array_get(array, index)) ? NULL : parse_text(parser, array, index);
}

static size_t parse_length(Parser *parser, const json_t *array)
{
    parser->is_malformed |= !json_is_array(array);
    return json_array_size(array);
}

static ProfileOperand parse_operand(Parser *parser, const json_t *json)
{
    return (ProfileOperand){
        .origin = parse_number(parser, json, 0, ORIGIN_INSTRUCTION),
        .index = parse_number(parser, json, 1, UINT32_MAX),
        .kind = parse_number(parser, json, 2, VALUE_POINTER),
        .width_bits = parse_number(parser, json, 3, MAX_WIDTH_BITS),
        .description = parse_text(parser, json, 4),
    };
}

static ProfileSite parse_site(Parser *parser, const json_t *json)
{
    ProfileSite site = {
        .kind = parse_number(parser, json, 0, SITE_LOAD),
        .anchor = parse_number(parser, json, 1, UINT32_MAX),
        .callee = parse_optional_text(parser, json, 2),
        .file = parse_optional_text(parser, json, 3),
        .line = parse_number(parser, json, 4, UINT32_MAX),
        .column = parse_number(parser, json, 5, UINT32_MAX),
    };
    const json_t *operands = json_array_get(json, 6);
    for (size_t i = 0; i < parse_length(parser, operands); i++)
        VECTOR_PUSH(parser->arena, &site.operands,
                    parse_operand(parser, json_array_get(operands, i)));
    parser->is_malformed |= site.operands.count > MAX_OPERANDS;
    return site;
}

static ProfileFunction parse_function(Parser *parser, const json_t *json)
{
    size_t counters = parse_number(parser, json, 4, UINT32_MAX);
    *parser->counters += counters;
    if (*parser->counters > MAX_RAW_COUNTERS) {
        parser->is_malformed = true;
        counters = 0;
    }
    ProfileFunction function = {
        .name = parse_text(parser, json, 0),
        .source = parse_optional_text(parser, json, 1),
        .body_hash = parse_hash(parser, json, 2),
        .flow_hash = parse_hash(parser, json, 3),
        .counts = {ARENA_NEW(parser->arena, uint64_t, counters), counters, counters},
    };
    const json_t *sites = json_array_get(json, 5);
    for (size_t i = 0; i < parse_length(parser, sites); i++)
        VECTOR_PUSH(parser->arena, &function.sites, parse_site(parser, json_array_get(sites, i)));
    return function;
}

bool manifest_parse(Arena *arena, const char *text, size_t length, uint64_t *counters,
                    Manifest *manifest)
{
    Parser parser = {.arena = arena, .counters = counters};
    json_t *json = json_loadb(text, length, 0, NULL);
    *manifest = (Manifest){.is_census = json_is_true(json_object_get(json, "census"))};

    const json_t *functions = json_object_get(json, "functions");
    for (size_t i = 0; i < parse_length(&parser, functions); i++)
        VECTOR_PUSH(arena, &manifest->functions,
                    parse_function(&parser, json_array_get(functions, i)));
    const json_t *targets = json_object_get(json, "targets");
    for (size_t i = 0; i < parse_length(&parser, targets); i++)
        VECTOR_PUSH(arena, &manifest->targets, parse_text(&parser, targets, i));
    json_decref(json);
    return !parser.is_malformed;
}
