#include "cli/cost_saved.h"

#include "cli/cost_arguments.h"
#include "cli/cost_json.h"
#include "support/input_limits.h"
#include "support/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define HOW_TO_SAVE "save it again with 'tailor cost --json'"

/* Above any estimate, and low enough for products to stay finite. */
static const double LARGEST_FIGURE = 1e150;

typedef struct {
    Arena *arena;
    json_t *functions;
    double scale;
    json_error_t problem;
} Loader;

bool cost_saved_recognize(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".json") == 0)
        return true;
    FILE *file = file_is_stream(path) ? NULL : fopen(path, "r");
    if (!file)
        return false;
    /* Room for a byte-order mark and a character, in any encoding. */
    char bytes[sizeof(uint32_t) + 1] = {0};
    FileContents start = {bytes, fread(bytes, 1, sizeof bytes - 1, file)};
    fclose(file);
    Arena arena = {0};
    text_decode(&arena, &start);
    bool is_object = *start.bytes == '{';
    arena_release(&arena);
    return is_object;
}

static bool refuse(Loader *loader, const char *cause)
{
    snprintf(loader->problem.text, sizeof loader->problem.text, "%s", cause);
    return false;
}

static bool check_figure(Loader *loader, double figure)
{
    return (figure >= 0 && figure <= LARGEST_FIGURE) || refuse(loader, "a figure is out of range");
}

/* NULL for anything but a string. */
static const char *text_of(Loader *loader, const json_t *json)
{
    return json_is_string(json)
               ? arena_string(loader->arena, json_string_value(json), json_string_length(json))
               : NULL;
}

static SourcePlace place_of(Loader *loader, const json_t *json)
{
    return (SourcePlace){text_of(loader, json_object_get(json, "file")),
                         (uint32_t)json_integer_value(json_object_get(json, "line")),
                         text_of(loader, json_object_get(json, "inlined_from"))};
}

static bool read_loop(Loader *loader, json_t *json, DigestFunction *function)
{
    DigestLoop loop = {.place = place_of(loader, json)};
    const char *source;
    const char *fingerprint;
    if (json_unpack_ex(json, &loader->problem, 0, "{si sF ss sF ss}", "depth", &loop.depth, "trips",
                       &loop.trips, "trips_from", &source, "cost", &loop.cost, "fingerprint",
                       &fingerprint) != 0)
        return false;
    loop.cost /= loader->scale;
    loop.source = cost_json_trip_source(source);
    loop.fingerprint = strtoull(fingerprint, NULL, 16);
    VECTOR_PUSH(loader->arena, &function->loops, loop);
    return check_figure(loader, loop.trips) && check_figure(loader, loop.cost);
}

static bool read_call(Loader *loader, json_t *json, DigestFunction *function)
{
    DigestCall call = {.callee = NO_INDEX,
                       .place = place_of(loader, json),
                       .is_indirect = json_is_true(json_object_get(json, "indirect"))};
    if (json_unpack_ex(json, &loader->problem, 0, "{sF s?i s?i}", "frequency", &call.frequency,
                       "function", &call.callee, "depth", &call.depth) != 0)
        return false;
    json_t *name = call.callee == NO_INDEX
                       ? json_object_get(json, "external")
                       : json_object_get(json_array_get(loader->functions, call.callee), "name");
    call.name = text_of(loader, name);
    VECTOR_PUSH(loader->arena, &function->callees, call);
    return call.name ? check_figure(loader, call.frequency) : refuse(loader, "a callee is unknown");
}

static bool read_function(Loader *loader, json_t *json, Digest *digest)
{
    DigestFunction function = {.place = place_of(loader, json),
                               .is_root = json_is_true(json_object_get(json, "entry")),
                               .is_recursive = json_is_true(json_object_get(json, "recursive")),
                               .is_profiled = json_is_true(json_object_get(json, "profiled"))};
    const char *name;
    const char *fingerprint;
    json_t *loops;
    json_t *callees;
    if (json_unpack_ex(json, &loader->problem, 0, "{ss sF sF sF ss so so}", "name", &name, "cost",
                       &function.cost, "calls", &function.calls, "cost_per_call",
                       &function.cost_per_call, "fingerprint", &fingerprint, "loops", &loops,
                       "callees", &callees) != 0)
        return false;
    function.cost /= loader->scale;
    function.name = arena_string(loader->arena, name, strlen(name));
    function.fingerprint = strtoull(fingerprint, NULL, 16);
    bool ok = check_figure(loader, function.cost) && check_figure(loader, function.calls) &&
              check_figure(loader, function.cost_per_call);
    for (size_t i = 0; ok && i < json_array_size(loops); i++)
        ok = read_loop(loader, json_array_get(loops, i), &function);
    for (size_t i = 0; ok && i < json_array_size(callees); i++)
        ok = read_call(loader, json_array_get(callees, i), &function);
    VECTOR_PUSH(loader->arena, &digest->functions, function);
    return ok;
}

static bool read_settings(Loader *loader, json_t *json, CostSettings *settings)
{
    const char *method;
    const char *price;
    json_t *entries;
    int ignore_profile;
    if (json_unpack_ex(json, &loader->problem, 0, "{ss ss s{sF sF sF so sb}}", "method", &method,
                       "price", &price, "assumptions", "unknown_trips", &settings->unknown_trips,
                       "recursion_factor", &settings->recursion_factor, "external_call",
                       &settings->external_call, "entries", &entries, "ignore_profile",
                       &ignore_profile) != 0)
        return false;
    settings->ignore_profile = ignore_profile;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *entry = text_of(loader, json_array_get(entries, i));
        if (!entry)
            return refuse(loader, "an entry is not a name");
        VECTOR_PUSH(loader->arena, &settings->entries, entry);
    }
    Error ignored;
    if (!cost_parse_method(settings, method, &ignored) ||
        !cost_parse_price(settings, price, &ignored))
        return refuse(loader, "its method or price is unknown");
    return check_figure(loader, settings->unknown_trips - 1) &&
           check_figure(loader, settings->recursion_factor - 1) &&
           check_figure(loader, settings->external_call);
}

static bool read_digest(Loader *loader, json_t *json, Digest *digest)
{
    *digest = (Digest){.settings = cost_default_settings()};
    int format;
    json_t *functions;
    if (json_unpack_ex(json, &loader->problem, 0, "{si sF sF so}", "format", &format, "total",
                       &digest->total, "scale", &digest->scale, "functions", &functions) != 0)
        return false;
    if (digest->scale <= 0)
        return refuse(loader, "its scale is out of range");
    digest->total /= digest->scale;
    loader->scale = digest->scale;
    loader->functions = functions;
    bool ok = (json_is_array(functions) || refuse(loader, "its functions are not a list")) &&
              check_figure(loader, digest->total) && read_settings(loader, json, &digest->settings);
    for (size_t i = 0; ok && i < json_array_size(functions); i++)
        ok = read_function(loader, json_array_get(functions, i), digest);
    if (ok)
        digest_find_callers(digest);
    return ok;
}

bool cost_saved_read(Arena *arena, const char *path, Digest *digest, Error *error)
{
    FileContents contents;
    if (!text_read(arena, path, MAX_FILE_BYTES, &contents, error))
        return false;
    Loader loader = {.arena = arena};
    json_t *json = json_loadb(contents.bytes, contents.size, 0, &loader.problem);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    bool ok = json && format <= COST_JSON_FORMAT && read_digest(&loader, json, digest);
    json_decref(json);
    if (format > COST_JSON_FORMAT)
        return error_set(error, "'%s' has format %lld, and this Tailor reads %d; " HOW_TO_SAVE,
                         path, (long long)format, COST_JSON_FORMAT);
    return ok || error_set(error, "'%s' is not a whole saved estimate (%s); " HOW_TO_SAVE, path,
                           loader.problem.text);
}
