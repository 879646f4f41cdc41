#include "tune/journal.h"

#include "support/json_file.h"
#include "tune/state_json.h"
#include "tune/store.h"

#include <unistd.h>

enum {
    JOURNAL_FORMAT = 1,
};

static const char *journal_path(Arena *arena, const char *folder)
{
    return arena_format(arena, "%s/journal.json", folder);
}

json_t *journal_open(Arena *arena, const char *folder, Journal *journal)
{
    Error ignored;
    json_t *json = json_file_read(journal_path(arena, folder), "journal", JOURNAL_FORMAT, &ignored);
    *journal = (Journal){
        .fingerprint = state_json_read_hash(json_object_get(json, "fingerprint")),
        .outputs = state_json_read_words(arena, json_object_get(json, "outputs")),
        .spent_seconds = json_number_value(json_object_get(json, "spent_seconds")),
    };
    if (journal->outputs.count &&
        store_hash_file(workspace_profile(arena, folder), &journal->profile_hash, &ignored) &&
        journal->profile_hash == state_json_read_hash(json_object_get(json, "profile_hash")))
        return json;
    json_decref(json);
    return NULL;
}

void journal_read_variants(Arena *arena, const Workspace *workspace, const json_t *json,
                           Journal *journal)
{
    const json_t *variants = json_object_get(json, "variants");
    for (size_t i = 0; i < json_array_size(variants); i++) {
        Variant *variant = ARENA_NEW(arena, Variant, 1);
        if (variant_from_json(arena, workspace, json_array_get(variants, i), variant))
            VECTOR_PUSH(arena, &journal->variants, variant);
    }
}

bool journal_save(const Workspace *workspace, const Journal *journal, Error *error)
{
    json_t *variants = json_array();
    for (size_t i = 0; i < journal->variants.count; i++)
        json_array_append_new(variants, variant_to_json(workspace, journal->variants.items[i]));
    json_t *json = json_pack("{sisssosososfso}", "format", JOURNAL_FORMAT, "kind", "journal",
                             "profile_hash", state_json_hash(journal->profile_hash), "fingerprint",
                             state_json_hash(journal->fingerprint), "outputs",
                             state_json_words(journal->outputs), "spent_seconds",
                             journal->spent_seconds, "variants", variants);
    Arena arena = {0};
    bool ok = json_file_write(journal_path(&arena, workspace->folder), json, JSON_COMPACT, error);
    arena_release(&arena);
    json_decref(json);
    return ok;
}

void journal_remove(const char *folder)
{
    Arena arena = {0};
    unlink(journal_path(&arena, folder));
    arena_release(&arena);
}
