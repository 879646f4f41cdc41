/* `tailor profile show --json`. docs/commands.md describes it; fields may be added, never changed.
 */
#include "cli/listing.h"
#include "profile/format.h"
#include "profile/invariance.h"
#include "support/json_text.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    LISTING_FORMAT = 1,
    SHARE_DIGITS = 6,
};

static const char *const INVARIANCES[] = {
    [INVARIANCE_NONE] = "none", [INVARIANCE_SEMI] = "semi", [INVARIANCE_FULL] = "full"};

static void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text));
}

static void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)MIN(count, INT64_MAX)));
}

/* Returns the new, empty array, which `object` owns. */
static json_t *add_array(json_t *object, const char *key)
{
    json_t *array = json_array();
    json_object_set_new(object, key, array);
    return array;
}

static void set_frequency(json_t *object, const ProfileSite *site, uint64_t count, uint32_t runs)
{
    set_count(object, "count", count);
    json_object_set_new(object, "share", json_real(listing_share(count, site->samples)));
    set_count(object, "runs", runs);
    json_object_set_new(object, "all_runs", json_boolean(runs >= site->runs));
}

static json_t *operand_json(const Listing *listing, const ProfileSite *site,
                            const ProfileOperand *operand)
{
    json_t *json = json_object();
    set_text(json, "description", operand->description);
    set_text(json, "kind", format_value_kind(operand->kind));
    set_count(json, "width", operand->width_bits);
    set_text(json, "invariance", INVARIANCES[invariance_of_operand(site, operand)]);
    json_t *values = add_array(json, "values");
    for (size_t i = 0; i < operand->values.count; i++) {
        const ProfileCount *counted = &operand->values.items[i];
        if (!listing_includes(listing, site, counted->count))
            continue;
        json_t *value = json_object();
        set_text(value, "value", listing_value(listing, operand, counted->value));
        if (operand->kind == VALUE_INTEGER || operand->kind == VALUE_FLOAT)
            json_object_set_new(value, "bits", json_sprintf("0x%" PRIx64, counted->value.bits));
        set_frequency(value, site, counted->count, counted->runs);
        json_array_append_new(values, value);
    }
    return json;
}

static json_t *combination_json(const Listing *listing, const ProfileSite *site,
                                const ProfileCombination *combination)
{
    json_t *json = json_object();
    json_t *values = add_array(json, "values");
    for (size_t i = 0; i < site->operands.count; i++) {
        const char *text = NULL;
        if (listing_takes_part(combination, i))
            text = listing_value(listing, &site->operands.items[i], combination->values[i]);
        json_array_append_new(values, json_text(text));
    }
    set_frequency(json, site, combination->count, combination->runs);
    return json;
}

static json_t *site_json(const Listing *listing, const ListedSite *listed)
{
    const ProfileSite *site = listed->site;
    json_t *json = json_object();
    set_text(json, "kind", format_site_kind(site->kind));
    set_text(json, "function", listing_name(listing, listed->function->name));
    set_text(json, "function_symbol", listed->function->name);
    set_text(json, "callee", listing_name(listing, site->callee));
    set_text(json, "callee_symbol", site->callee);
    set_text(json, "file", *listed->file ? listed->file : NULL);
    json_object_set_new(json, "line", site->line ? json_integer(site->line) : json_null());
    json_object_set_new(json, "column", site->line ? json_integer(site->column) : json_null());
    set_count(json, "executions", site->executions);
    set_count(json, "samples", site->samples);
    set_count(json, "runs", site->runs);
    json_t *operands = add_array(json, "operands");
    for (size_t i = 0; i < site->operands.count; i++)
        json_array_append_new(operands, operand_json(listing, site, &site->operands.items[i]));
    json_t *combinations = add_array(json, "combinations");
    for (size_t i = 0; i < site->combinations.count; i++)
        if (listing_includes(listing, site, site->combinations.items[i].count))
            json_array_append_new(combinations,
                                  combination_json(listing, site, &site->combinations.items[i]));
    return json;
}

static json_t *census_json(const Profile *profile)
{
    CensusTotals totals = invariance_census_totals(profile);
    json_t *json = json_object();
    set_count(json, "functions", totals.functions);
    set_count(json, "call_sites", totals.call_sites);
    set_count(json, "calls", totals.calls);
    set_count(json, "invariant_calls", totals.invariant_calls);
    set_count(json, "fully_invariant_calls", totals.fully_invariant_calls);
    set_count(json, "semi_invariant_integers", totals.semi_invariant_integers);
    set_count(json, "fully_invariant_integers", totals.fully_invariant_integers);
    set_count(json, "fully_invariant_floats", totals.fully_invariant_floats);
    set_count(json, "fully_invariant_pointers", totals.fully_invariant_pointers);
    return json;
}

void listing_print_json(const Listing *listing)
{
    const Profile *profile = listing->profile;
    json_t *json = json_object();
    set_count(json, "format", LISTING_FORMAT);
    set_count(json, "runs", profile->runs);
    set_count(json, "functions", profile->functions.count);
    set_count(json, "sites_reached", listing->sites_reached);
    set_count(json, "damaged_records", profile->damaged_records);
    json_t *sites = add_array(json, "sites");
    for (size_t i = 0; i < listing->sites.count; i++)
        json_array_append_new(sites, site_json(listing, &listing->sites.items[i]));
    json_object_set_new(json, "census", profile->is_census ? census_json(profile) : json_null());
    /* A failed write shows when standard output is flushed. */
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(SHARE_DIGITS));
    putchar('\n');
    json_decref(json);
}
