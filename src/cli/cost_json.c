#include "cli/cost_json.h"

#include "cli/cost_arguments.h"
#include "cli/cost_words.h"
#include "support/json_text.h"

#include <inttypes.h>
#include <string.h>

enum {
    DIGITS = 15,
};

static const char *const TRIP_SOURCES[] = {[TRIPS_GUESSED] = "guessed",
                                           [TRIPS_CONSTANT] = "constant",
                                           [TRIPS_FROM_CALLERS] = "callers",
                                           [TRIPS_PROFILED] = "profile"};

TripSource cost_json_trip_source(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(TRIP_SOURCES); i++)
        if (strcmp(name, TRIP_SOURCES[i]) == 0)
            return (TripSource)i;
    return TRIPS_GUESSED;
}

static json_t *line_json(SourcePlace place)
{
    return place.line ? json_integer(place.line) : json_null();
}

/* A string, since many readers of JSON keep only 53 bits of a number. */
static json_t *fingerprint_json(uint64_t fingerprint)
{
    return json_sprintf("%016" PRIx64, fingerprint);
}

static json_t *loops_json(const DigestFunction *function)
{
    json_t *loops = json_array();
    for (size_t i = 0; i < function->loops.count; i++) {
        const DigestLoop *loop = &function->loops.items[i];
        json_array_append_new(
            loops, json_pack("{so so so si sf ss sf so}", "file", json_text(loop->place.file),
                             "line", line_json(loop->place), "inlined_from",
                             json_text(loop->inlined_from), "depth", (int)loop->depth, "trips",
                             loop->trips, "trips_from", TRIP_SOURCES[loop->source], "cost",
                             loop->cost, "fingerprint", fingerprint_json(loop->fingerprint)));
    }
    return loops;
}

static json_t *callees_json(const DigestFunction *function)
{
    json_t *callees = json_array();
    for (size_t i = 0; i < function->callees.count; i++) {
        const DigestCall *call = &function->callees.items[i];
        json_array_append_new(callees, json_pack("{so sf si sb}", "name", json_text(call->name),
                                                 "frequency", call->frequency, "depth",
                                                 (int)call->depth, "indirect", call->is_indirect));
    }
    return callees;
}

json_t *cost_json_identify(Arena *arena, const DigestFunction *function)
{
    return json_pack("{so so so so}", "name", json_text(function->name), "demangled",
                     json_text(digest_display_name(arena, function->name)), "file",
                     json_text(function->place.file), "line", line_json(function->place));
}

static json_t *function_json(Arena *arena, const Digest *digest, const DigestFunction *function)
{
    json_t *json = cost_json_identify(arena, function);
    json_object_update_new(
        json, json_pack("{sf sf sf sf so sb sb sb si so so so}", "cost", function->cost, "share",
                        digest_share(digest, function->cost), "calls", function->calls,
                        "cost_per_call", function->cost_per_call, "reason",
                        json_text(cost_words_function_reason(arena, digest, function)), "entry",
                        function->is_root, "recursive", function->is_recursive, "profiled",
                        function->is_profiled, "instructions", (int)function->instructions,
                        "fingerprint", fingerprint_json(function->fingerprint), "loops",
                        loops_json(function), "callees", callees_json(function)));
    return json;
}

static json_t *assumptions_json(const CostSettings *settings)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < settings->entries.count; i++)
        json_array_append_new(entries, json_text(settings->entries.items[i]));
    return json_pack("{sf sf sf so sb}", "unknown_trips", settings->unknown_trips,
                     "recursion_factor", settings->recursion_factor, "external_call",
                     settings->external_call, "entries", entries, "ignore_profile",
                     settings->ignore_profile);
}

void cost_json_dump(FILE *stream, json_t *json)
{
    json_dumpf(json, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
    fputc('\n', stream);
    json_decref(json);
}

void cost_json_print(FILE *stream, const Digest *digest)
{
    Arena arena = {0};
    json_t *functions = json_array();
    for (size_t i = 0; i < digest->functions.count; i++)
        json_array_append_new(functions,
                              function_json(&arena, digest, &digest->functions.items[i]));
    const CostSettings *settings = &digest->settings;
    cost_json_dump(stream, json_pack("{si ss ss so sf so}", "format", COST_JSON_FORMAT, "method",
                                     cost_method_name(&arena, settings), "price",
                                     cost_price_name(settings->price), "assumptions",
                                     assumptions_json(settings), "total", digest->total,
                                     "functions", functions));
    arena_release(&arena);
}
