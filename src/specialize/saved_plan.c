/* docs/tuning.md describes the format; fields may be added, never changed. */
#include "specialize/saved_plan.h"

#include "support/file.h"
#include "support/formats.h"
#include "support/input_limits.h"
#include "support/json_file.h"
#include "support/json_text.h"

json_t *saved_plan_entry_json(const PlanEntry *entry)
{
    json_t *operands = json_array();
    for (size_t i = 0; i < entry->operands.count; i++)
        json_array_append_new(
            operands, json_pack("{sIso}", "index", (json_int_t)entry->operands.items[i].index,
                                "name", json_text(entry->operands.items[i].name)));
    json_t *variants = json_array();
    for (size_t i = 0; i < entry->variants.count; i++) {
        json_t *values = json_array();
        for (size_t j = 0; j < entry->variants.items[i].count; j++)
            json_array_append_new(values, json_text(entry->variants.items[i].items[j]));
        json_array_append_new(variants, values);
    }
    return json_pack("{so so* so* so sI so* so* so so}", "function", json_text(entry->function),
                     "source", *entry->source ? json_text(entry->source) : NULL, "line",
                     entry->line ? json_integer(entry->line) : NULL, "kind", json_text(entry->kind),
                     "site", (json_int_t)entry->site, "callee",
                     entry->callee ? json_text(entry->callee) : NULL, "output",
                     entry->output ? json_text(entry->output) : NULL, "operands", operands,
                     "variants", variants);
}

/* NULL unless `json` is text. */
static const char *copy_text(Arena *arena, const json_t *json)
{
    return json_is_string(json) ? arena_format(arena, "%s", json_string_value(json)) : NULL;
}

static bool read_ordinal(const json_t *json, uint32_t *ordinal)
{
    *ordinal = (uint32_t)json_integer_value(json);
    return json_is_integer(json) && *ordinal == json_integer_value(json);
}

static bool read_variant(PlanEntry *entry, Arena *arena, const json_t *json)
{
    StringList values = {0};
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *value = json_array_get(json, i);
        /* People who edit a plan leave out the quotes. */
        const char *text = json_is_integer(value)
                               ? arena_format(arena, "%lld", json_integer_value(value))
                               : copy_text(arena, value);
        if (!text)
            return false;
        VECTOR_PUSH(arena, &values, text);
    }
    VECTOR_PUSH(arena, &entry->variants, values);
    return json_is_array(json) && values.count == entry->operands.count;
}

/* Returns what is wrong, or NULL. */
static const char *read_entry(PlanEntry *entry, Arena *arena, const json_t *json)
{
    const char *source = copy_text(arena, json_object_get(json, "source"));
    *entry = (PlanEntry){.function = copy_text(arena, json_object_get(json, "function")),
                         .source = source ? source : "",
                         .kind = copy_text(arena, json_object_get(json, "kind")),
                         .output = copy_text(arena, json_object_get(json, "output"))};
    const json_t *operands = json_object_get(json, "operands");
    const json_t *variants = json_object_get(json, "variants");
    if (!entry->function || !entry->kind ||
        !read_ordinal(json_object_get(json, "site"), &entry->site) || !json_is_array(operands) ||
        !json_is_array(variants))
        return "needs \"function\", \"kind\", \"site\", \"operands\" and \"variants\"";
    for (size_t i = 0; i < json_array_size(operands); i++) {
        PlanOperand operand = {0};
        if (!read_ordinal(json_object_get(json_array_get(operands, i), "index"), &operand.index))
            return "has an operand without an \"index\"";
        VECTOR_PUSH(arena, &entry->operands, operand);
    }
    for (size_t i = 0; i < json_array_size(variants); i++)
        if (!read_variant(entry, arena, json_array_get(variants, i)))
            return "has a variant that lacks one value for each operand";
    return NULL;
}

static bool read_plan(SavedPlan *plan, Arena *arena, const json_t *json, Error *error)
{
    const char *profile = json_read_exact_text(arena, json_object_get(json, "profile"));
    plan->profile_path = profile && *profile != '/'
                             ? arena_format(arena, "%s/%s", file_folder(arena, plan->path), profile)
                             : profile;
    const json_t *entries = json_object_get(json, "specializations");
    if (!json_is_array(entries))
        return error_set(error,
                         "the plan file '%s' has no list of \"specializations\"; correct it, or "
                         "run `tailor tune` again",
                         plan->path);
    if (json_array_size(entries) > MAX_PLAN_ENTRIES)
        return error_set(error,
                         "the plan file '%s' has more than the limit of %d entries; run `tailor "
                         "tune` again",
                         plan->path, MAX_PLAN_ENTRIES);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        PlanEntry entry;
        const char *fault = read_entry(&entry, arena, json_array_get(entries, i));
        if (fault)
            return error_set(error,
                             "entry %zu of the plan file '%s' %s; correct or remove it, or run "
                             "`tailor tune` again",
                             i + 1, plan->path, fault);
        VECTOR_PUSH(arena, &plan->entries, entry);
    }
    return true;
}

bool saved_plan_read(SavedPlan *plan, Arena *arena, const char *path, Error *error)
{
    *plan = (SavedPlan){.path = path};
    json_t *json = json_file_read(path, "plan", PLAN_FORMAT, error);
    bool ok = json && read_plan(plan, arena, json, error);
    json_decref(json);
    return ok;
}
