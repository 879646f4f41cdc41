#include "tune/variant.h"

#include "support/hash.h"
#include "support/json_text.h"
#include "tune/state_json.h"

static const char *const STATE_NAMES[] = {
    [VARIANT_UNFINISHED] = "unfinished", [VARIANT_BUILT] = "built",       [VARIANT_TIMED] = "timed",
    [VARIANT_DUPLICATE] = "duplicate",   [VARIANT_REJECTED] = "rejected",
};

Variant variant_baseline(Arena *arena, const Workspace *workspace)
{
    Variant baseline = {
        .state = VARIANT_BUILT,
        .hashes = ARENA_NEW(arena, uint64_t, workspace->products.count),
    };
    for (uint32_t choice = 0; choice < workspace->baseline_choices; choice++)
        VECTOR_PUSH(arena, &baseline.choices, choice);
    for (size_t i = 0; i < workspace->products.count; i++)
        baseline.hashes[i] = workspace->products.items[i].baseline_hash;
    return baseline;
}

bool variant_same_bytes(const Workspace *workspace, const Variant *a, const Variant *b)
{
    return a->hashes && b->hashes &&
           memcmp(a->hashes, b->hashes, workspace->products.count * sizeof *a->hashes) == 0;
}

uint64_t variant_key(IndexList choices)
{
    return hash_bytes(0, choices.items, choices.count * sizeof *choices.items);
}

void variant_reject(Variant *variant, const char *problem)
{
    variant->state = VARIANT_REJECTED;
    variant->problem = problem;
}

json_t *variant_to_json(const Workspace *workspace, const Variant *variant)
{
    json_t *hashes = json_array();
    for (size_t i = 0; variant->hashes && i < workspace->products.count; i++)
        json_array_append_new(hashes, state_json_hash(variant->hashes[i]));
    const TimeChange *change = &variant->change;
    return json_pack("{sosssosfsfs[ff]sIso}", "choices", state_json_indices(variant->choices),
                     "state", STATE_NAMES[variant->state], "hashes", hashes, "change_percent",
                     change->change_percent, "noise_percent", change->noise_percent,
                     "interval_percent", change->low_percent, change->high_percent, "pairs",
                     (json_int_t)change->pairs, "problem", json_text(variant->problem));
}

bool variant_from_json(Arena *arena, const Workspace *workspace, json_t *json, Variant *variant)
{
    *variant = (Variant){0};
    const char *state;
    json_t *choices;
    json_t *hashes;
    json_t *problem;
    json_int_t pairs;
    if (json_unpack(json, "{sosssosFsFs[FF]sIso}", "choices", &choices, "state", &state, "hashes",
                    &hashes, "change_percent", &variant->change.change_percent, "noise_percent",
                    &variant->change.noise_percent, "interval_percent",
                    &variant->change.low_percent, &variant->change.high_percent, "pairs", &pairs,
                    "problem", &problem) != 0)
        return false;
    variant->change.pairs = (size_t)pairs;
    for (size_t i = 0; i < COUNT_OF(STATE_NAMES); i++)
        if (strcmp(state, STATE_NAMES[i]) == 0)
            variant->state = (VariantState)i;
    if (variant->state == VARIANT_REJECTED)
        variant->problem = state_json_read_text(arena, problem);
    if (json_array_size(hashes) == workspace->products.count) {
        variant->hashes = ARENA_NEW(arena, uint64_t, workspace->products.count);
        for (size_t i = 0; i < workspace->products.count; i++)
            variant->hashes[i] = state_json_read_hash(json_array_get(hashes, i));
    }
    return variant->state >= VARIANT_TIMED && (variant->hashes || variant->problem) &&
           state_json_read_indices(arena, choices, workspace->choices.count, &variant->choices);
}
