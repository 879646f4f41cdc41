/* A plan only picks among the candidates and values that the profile offers, so that no plan,
 * however stale, can ask for what is not legal.
 */
#include "specialize/follow.h"

#include "profile/identity.h"
#include "profile/profile.h"
#include "specialize/narrow.h"
#include "specialize/prospect.h"
#include "specialize/selection.h"
#include "specialize/variants.h"
#include "support/file.h"
#include "support/hash.h"
#include "support/json_text.h"

/* A plan holds text as JSON can. */
static bool is_saved_as(const char *text, const char *saved)
{
    json_t *json = json_text(text);
    bool same = strcmp(json_string_value(json), saved) == 0;
    json_decref(json);
    return same;
}

static bool is_function_of(Arena *arena, LLVMValueRef function, const PlanEntry *entry)
{
    return is_saved_as(identity_name(arena, function), entry->function) &&
           is_saved_as(identity_static_source(arena, function), entry->source);
}

static bool has_values(Arena *arena, const Variant *variant, const PlanEntry *entry,
                       StringList values)
{
    for (size_t i = 0; i < entry->operands.count; i++)
        if (!is_saved_as(
                variants_constant_text(arena, variant->constants[entry->operands.items[i].index]),
                values.items[i]))
            return false;
    return true;
}

static bool pick_variants(Arena *arena, Candidate *candidate, const PlanEntry *entry)
{
    if (!candidate->annotated)
        return true;
    uint32_t operands = 0;
    for (size_t i = 0; i < entry->operands.count; i++) {
        if (entry->operands.items[i].index >= MAX_SITE_OPERANDS)
            return false;
        operands |= 1U << entry->operands.items[i].index;
    }
    if (!operands || operands & ~candidate->usable)
        return false;
    VariantList offered = variants_of(candidate, operands);
    VariantList picked = {0};
    for (size_t i = 0; i < offered.count; i++) {
        bool is_listed = false;
        for (size_t j = 0; j < entry->variants.count; j++)
            is_listed |= has_values(arena, &offered.items[i], entry, entry->variants.items[j]);
        if (is_listed)
            picked.items[picked.count++] = offered.items[i];
    }
    if (!picked.count || picked.count != entry->variants.count)
        return false;
    candidate->variants = picked;
    return true;
}

/* Returns why the entry was not applied, or NULL. */
static const char *take(Selection *selection, uint32_t index, const PlanEntry *entry)
{
    Specializer *specializer = selection->specializer;
    Candidate *candidate = &specializer->candidates.items[index];
    if (candidate->refusal == REFUSAL_NONE)
        return "an earlier entry names the same site";
    if (candidate->refusal != REFUSAL_PLAN)
        return refusal_sentence(candidate->refusal);
    if (selection_overlaps(selection, candidate))
        return "an earlier entry covers the same code";
    if (!pick_variants(&specializer->arena, candidate, entry))
        return "the profile no longer shows its values";
    if (selection_is_observable(selection, candidate))
        return "together with earlier entries it could change how a result is rounded";
    narrow_try_as_is(specializer, candidate);
    if (!candidate_changes_code(candidate))
        return "its constants no longer fold anything";
    Prospect prospect = prospect_of(specializer, candidate);
    candidate->gain_percent = prospect.gain_percent;
    candidate->added_bytes = prospect.added_bytes;
    candidate->refusal = selection_take(selection, index);
    return NULL;
}

static uint64_t hash_as_saved(uint64_t hash, const char *text)
{
    json_t *json = json_text(text);
    hash = hash_string(hash, json_string_value(json));
    json_decref(json);
    return hash;
}

/* Keyed by the hash of name and source. */
static Map defined_functions(Arena *arena, LLVMModuleRef module)
{
    Map defined = {0};
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            map_put(arena, &defined,
                    hash_as_saved(hash_as_saved(0, identity_name(arena, function)),
                                  identity_static_source(arena, function)),
                    0);
    return defined;
}

/* A profile covers all programs of a build, so what it lacks is in none of them. */
static bool profile_lacks_plan(const char *path, const SavedPlan *plan)
{
    Profile profile = {0};
    Error ignored; /* it has been read before */
    bool lacks = path && !file_is_stream(path) && profile_read(&profile, path, &ignored);
    Map names = {0};
    for (size_t i = 0; i < profile.functions.count; i++)
        map_put(&profile.arena, &names, hash_as_saved(0, profile.functions.items[i].name), 0);
    for (size_t i = 0; lacks && i < plan->entries.count; i++)
        lacks = map_get(&names, hash_string(0, plan->entries.items[i].function)) == NO_INDEX;
    arena_release(&profile.arena);
    return lacks;
}

/* One plan serves all the links of a build, and most of them lack most of its functions. */
static bool is_for_this_link(const Specializer *specializer, const SavedPlan *plan,
                             const PlanEntry *entry, const bool *applied)
{
    const char *output = specializer->options->output_name;
    if (specializer->options->is_part)
        return false;
    if (!output || !entry->output || is_saved_as(file_base_name(output), entry->output))
        return true;
    bool has_other_outputs = false;
    for (size_t i = 0; i < plan->entries.count; i++) {
        const char *other = plan->entries.items[i].output;
        has_other_outputs |= other && strcmp(other, entry->output) != 0;
    }
    /* The program may have been given another name. */
    for (size_t i = 0; !has_other_outputs && i < plan->entries.count; i++)
        if (applied[i])
            return true;
    return false;
}

static void warn_of_faults(Specializer *specializer, const SavedPlan *plan, const char **faults,
                           const bool *applied)
{
    Report *report = specializer->report;
    Map defined = defined_functions(&specializer->arena, specializer->module);
    bool is_idle = plan->entries.count && !memchr(applied, true, plan->entries.count);
    bool all_are_gone = is_idle && profile_lacks_plan(specializer->options->profile_path, plan);
    for (size_t i = 0; i < plan->entries.count; i++) {
        const PlanEntry *entry = &plan->entries.items[i];
        const char *fault = faults[i];
        uint64_t key = hash_string(hash_string(0, entry->function), entry->source);
        if (!applied[i] && !fault && map_get(&defined, key) != NO_INDEX)
            fault = "the function or its profile has changed";
        if (!applied[i] && !fault &&
            (all_are_gone || is_for_this_link(specializer, plan, entry, applied)))
            fault = "the function is gone";
        if (fault)
            VECTOR_PUSH(&report->arena, &report->warnings,
                        arena_format(&report->arena,
                                     "entry %zu of the plan %s (%s in %s) no longer matches: %s; "
                                     "run `tailor tune` again",
                                     i + 1, plan->path, entry->kind, entry->function, fault));
    }
}

IndexList follow_plan(Specializer *specializer, const SavedPlan *plan)
{
    Arena *arena = &specializer->arena;
    Candidate *candidates = specializer->candidates.items;
    for (size_t i = 0; i < specializer->candidates.count; i++)
        if (candidates[i].refusal == REFUSAL_NONE)
            candidates[i].refusal = REFUSAL_PLAN;

    Selection selection = {.specializer = specializer};
    const char **faults = ARENA_NEW(arena, const char *, plan->entries.count);
    bool *applied = ARENA_NEW(arena, bool, plan->entries.count);
    for (size_t i = 0; i < plan->entries.count; i++) {
        const PlanEntry *entry = &plan->entries.items[i];
        /* Statics of files with one base name look alike, and each entry takes the next. */
        for (uint32_t j = 0; j < specializer->candidates.count && !applied[i]; j++) {
            if (candidates[j].site != entry->site ||
                strcmp(candidate_kind(&candidates[j]), entry->kind) != 0 ||
                !is_function_of(arena, candidates[j].function, entry))
                continue;
            faults[i] = take(&selection, j, entry);
            applied[i] = !faults[i];
        }
    }
    warn_of_faults(specializer, plan, faults, applied);
    return selection.chosen;
}
