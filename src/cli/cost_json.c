#include "cli/cost_json.h"

#include "cli/cost_words.h"

#include <inttypes.h>
#include <string.h>

/* Below this a function is not hot, and wording its reason would only take time. */
static const double LEAST_EXPLAINED_SHARE = 0.001;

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

static void add_place(BridgeJson *json, SourcePlace place)
{
    bridge_json_text(json, "file", place.file);
    if (place.line)
        bridge_json_integer(json, "line", place.line);
    else
        bridge_json_text(json, "line", NULL);
}

/* A string, since many readers of JSON keep only 53 bits of a number. */
static void add_fingerprint(BridgeJson *json, uint64_t fingerprint)
{
    char digits[(2 * sizeof fingerprint) + 1];
    snprintf(digits, sizeof digits, "%016" PRIx64, fingerprint);
    bridge_json_text(json, "fingerprint", digits);
}

static void add_loop(BridgeJson *json, const DigestLoop *loop, double scale)
{
    bridge_json_open_object(json, NULL);
    add_place(json, loop->place);
    bridge_json_text(json, "inlined_from", loop->place.inlined_from);
    bridge_json_integer(json, "depth", loop->depth);
    bridge_json_real(json, "trips", loop->trips);
    bridge_json_text(json, "trips_from", TRIP_SOURCES[loop->source]);
    bridge_json_real(json, "cost", loop->cost * scale);
    add_fingerprint(json, loop->fingerprint);
    bridge_json_close(json);
}

/* A place is far shorter than a C++ symbol, and fields at their usual value are left out. */
static void add_call(BridgeJson *json, const DigestCall *call)
{
    bridge_json_open_object(json, NULL);
    if (call->callee == NO_INDEX)
        bridge_json_text(json, "external", call->name);
    else
        bridge_json_integer(json, "function", call->callee);
    bridge_json_real(json, "frequency", call->frequency);
    if (call->depth)
        bridge_json_integer(json, "depth", call->depth);
    if (call->place.line) {
        add_place(json, call->place);
        bridge_json_text(json, "inlined_from", call->place.inlined_from);
    }
    if (call->is_indirect)
        bridge_json_boolean(json, "indirect", true);
    bridge_json_close(json);
}

void cost_json_identify(BridgeJson *json, Arena *arena, const DigestFunction *function)
{
    bridge_json_text(json, "name", function->name);
    bridge_json_text(json, "demangled", digest_display_name(arena, function->name));
    add_place(json, function->place);
}

static void add_function(BridgeJson *json, Arena *arena, const Digest *digest,
                         const DigestFunction *function)
{
    bool is_hot = digest_share(digest, function->cost) >= LEAST_EXPLAINED_SHARE;
    bridge_json_open_object(json, NULL);
    cost_json_identify(json, arena, function);
    bridge_json_real(json, "cost", function->cost * digest->scale);
    bridge_json_real(json, "calls", function->calls);
    bridge_json_real(json, "cost_per_call", function->cost_per_call);
    bridge_json_text(json, "reason",
                     is_hot ? cost_words_function_reason(arena, digest, function) : NULL);
    bridge_json_boolean(json, "entry", function->is_root);
    bridge_json_boolean(json, "recursive", function->is_recursive);
    bridge_json_boolean(json, "profiled", function->is_profiled);
    add_fingerprint(json, function->fingerprint);
    bridge_json_open_array(json, "loops");
    for (size_t i = 0; i < function->loops.count; i++)
        add_loop(json, &function->loops.items[i], digest->scale);
    bridge_json_close(json);
    bridge_json_open_array(json, "callees");
    for (size_t i = 0; i < function->callees.count; i++)
        add_call(json, &function->callees.items[i]);
    bridge_json_close(json);
    bridge_json_close(json);
}

static void add_assumptions(BridgeJson *json, const CostSettings *settings)
{
    bridge_json_open_object(json, "assumptions");
    bridge_json_real(json, "unknown_trips", settings->unknown_trips);
    bridge_json_real(json, "recursion_factor", settings->recursion_factor);
    bridge_json_real(json, "external_call", settings->external_call);
    bridge_json_open_array(json, "entries");
    for (size_t i = 0; i < settings->entries.count; i++)
        bridge_json_text(json, NULL, settings->entries.items[i]);
    bridge_json_close(json);
    bridge_json_boolean(json, "ignore_profile", settings->ignore_profile);
    bridge_json_close(json);
}

void cost_json_print(FILE *stream, const Digest *digest)
{
    Arena arena = {0};
    BridgeJson *json = bridge_json_create(stream);
    bridge_json_open_object(json, NULL);
    bridge_json_integer(json, "format", COST_JSON_FORMAT);
    bridge_json_text(json, "method", cost_method_name(&arena, &digest->settings));
    bridge_json_text(json, "price", cost_price_name(digest->settings.price));
    add_assumptions(json, &digest->settings);
    bridge_json_real(json, "total", digest->total * digest->scale);
    bridge_json_real(json, "scale", digest->scale);
    bridge_json_open_array(json, "functions");
    for (size_t i = 0; i < digest->functions.count; i++)
        add_function(json, &arena, digest, &digest->functions.items[i]);
    bridge_json_close(json);
    bridge_json_close(json);
    bridge_json_destroy(json);
    arena_release(&arena);
}
