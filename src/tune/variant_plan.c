#include "tune/variant_plan.h"

#include "support/file.h"
#include "support/formats.h"
#include "support/json_file.h"
#include "support/json_text.h"

#include <string.h>

enum {
    /* Enough for any number that a person would write, without the noise of binary fractions. */
    PLAN_DIGITS = 15,
};

static json_t *entry_of(const Workspace *workspace, uint32_t choice)
{
    return json_object_get(workspace->choices.items[choice].json, "entry");
}

static bool write_plan(const char *path, const char *profile, const Workspace *workspace,
                       IndexList choices, json_t *tuning, Error *error)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < choices.count; i++)
        json_array_append(entries, entry_of(workspace, choices.items[i]));
    json_t *plan =
        json_pack("{sisssosO*so}", "format", PLAN_FORMAT, "kind", "plan", "profile",
                  json_exact_text(profile), "tuning", tuning, "specializations", entries);
    bool ok = json_file_write(path, plan, JSON_INDENT(2) | JSON_REAL_PRECISION(PLAN_DIGITS), error);
    json_decref(plan);
    return ok;
}

bool variant_plan_write(const char *path, const Workspace *workspace, IndexList choices,
                        Error *error)
{
    return write_plan(path, WORKSPACE_PROFILE_NAME, workspace, choices, NULL, error);
}

const char *variant_plan_profile(Arena *arena, const char *path)
{
    static const char SUFFIX[] = ".profile";
    const char *name = file_base_name(path);
    const char *dot = strrchr(name, '.');
    size_t stem =
        dot && dot != name && strcmp(dot, SUFFIX) != 0 ? (size_t)(dot - path) : strlen(path);
    return arena_format(arena, "%.*s%s", (int)stem, path, SUFFIX);
}

bool variant_plan_publish(const char *path, const Workspace *workspace, IndexList choices,
                          json_t *tuning, Error *error)
{
    Arena arena = {0};
    const char *copy = variant_plan_profile(&arena, path);
    FileContents profile;
    /* The profile goes first, so that no plan ever names a missing one. */
    bool ok = file_read(&arena, workspace_profile(&arena, workspace->folder), &profile, error) &&
              file_write(copy, profile.bytes, profile.size, error) &&
              write_plan(path, file_base_name(copy), workspace, choices, tuning, error);
    arena_release(&arena);
    return ok;
}

bool variant_plan_read(Arena *arena, const char *path, const Workspace *workspace,
                       IndexList *choices, Error *error)
{
    json_t *plan = json_file_read(path, "plan", PLAN_FORMAT, error);
    if (!plan)
        return false;
    const json_t *entries = json_object_get(plan, "specializations");
    *choices = (IndexList){0};
    for (uint32_t choice = 0; choice < workspace->choices.count; choice++)
        if (json_equal(json_array_get(entries, choices->count), entry_of(workspace, choice)))
            VECTOR_PUSH(arena, choices, choice);
    bool ok = json_is_array(entries) && choices->count == json_array_size(entries);
    json_decref(plan);
    return ok || error_set(error, "the plan '%s' was not made for the tuning state in '%s'", path,
                           workspace->folder);
}
