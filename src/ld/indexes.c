#include "ld/indexes.h"

#include "thin/files.h"

#include <jansson.h>
#include <string.h>
#include <unistd.h>

/* A module without a job keeps LLVM's index, and is optimized alone. */
static bool replace_index(const char *jobs, const char *module_id, const char *index, Error *error)
{
    Arena arena = {0};
    const char *path = thin_file_path(&arena, jobs, module_id, THIN_JOB);
    FileContents job;
    bool ok = access(path, F_OK) != 0 || (file_read(&arena, path, &job, error) &&
                                          file_write(index, job.bytes, job.size, error));
    arena_release(&arena);
    return ok;
}

static const char *index_path(Arena *arena, const char *module_id, const char *replacement)
{
    const char *divider = replacement ? strchr(replacement, ';') : NULL;
    if (!divider || strncmp(module_id, replacement, (size_t)(divider - replacement)) != 0)
        return arena_format(arena, "%s.thinlto.bc", module_id);
    /* A third part is the prefix of the native objects. */
    return arena_format(arena, "%.*s%s.thinlto.bc", (int)strcspn(divider + 1, ";"), divider + 1,
                        module_id + (divider - replacement));
}

bool indexes_replace(const char *jobs, StringList module_ids, const char *replacement, Error *error)
{
    Arena arena = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < module_ids.count; i++)
        ok = replace_index(jobs, module_ids.items[i],
                           index_path(&arena, module_ids.items[i], replacement), error);
    arena_release(&arena);
    return ok;
}

bool indexes_replace_listed(const char *jobs, const char *list_path, Error *error)
{
    json_error_t fault;
    json_t *list = json_load_file(list_path, 0, &fault);
    if (!list)
        return error_set(error, "cannot read lld's list of jobs %s: %s", list_path, fault.text);
    const json_t *entries = json_object_get(list, "jobs");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(entries); i++) {
        const char *module_id;
        const char *index;
        if (json_unpack(json_array_get(entries, i), "{s[ss]}", "inputs", &module_id, &index) != 0)
            ok = error_set(error, "job %zu in lld's list %s names no index", i + 1, list_path);
        else
            ok = replace_index(jobs, module_id, index, error);
    }
    json_decref(list);
    return ok;
}
