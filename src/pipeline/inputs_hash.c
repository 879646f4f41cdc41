#include "pipeline/inputs_hash.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/hash.h"

bool inputs_hash_file(const char *path, uint64_t *hash, Error *error)
{
    /* Reading it here would leave nothing for the link. */
    if (file_is_stream(path))
        return error_set(error, "'%s' is a pipe or a device; save it to a file", path);
    Arena arena = {0};
    FileContents contents;
    bool ok = file_read(&arena, path, &contents, error);
    if (ok)
        *hash = hash_bytes(*hash, contents.bytes, contents.size);
    arena_release(&arena);
    return ok;
}

bool inputs_hash(const Options *options, uint64_t *hash, Error *error)
{
    const char *const named[] = {options->profile_path, options->plan_path, options->model_path};
    Arena arena = {0};
    StringList files = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(named); i++) {
        if (named[i] && file_names_folder(named[i]))
            ok = folder_list_files(&arena, named[i], &files, error);
        else if (named[i])
            VECTOR_PUSH(&arena, &files, named[i]);
    }
    for (size_t i = 0; ok && i < files.count; i++)
        ok = inputs_hash_file(files.items[i], hash, error);
    arena_release(&arena);
    return ok;
}
