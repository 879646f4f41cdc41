#include "cargo/stamp.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/hash.h"
#include "support/words.h"

#include <inttypes.h>

static bool add_file(uint64_t *hash, const char *path, Error *error)
{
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

bool cargo_stamp(Arena *arena, const CargoRequest *request, const Toolchain *toolchain,
                 const char **stamp, Error *error)
{
    const Options *options = &request->options;
    const char *inputs[] = {options->profile_path, options->plan_path, options->model_path,
                            toolchain->plugin_code};
    StringList files = {0};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        if (!inputs[i])
            continue;
        if (!file_names_folder(inputs[i]))
            VECTOR_PUSH(arena, &files, inputs[i]);
        else if (!folder_list_files(arena, inputs[i], &files, error))
            return false;
    }
    uint64_t hash = hash_string(0, words_join(arena, request->settings));
    for (size_t i = 0; i < files.count; i++)
        if (!add_file(&hash, files.items[i], error))
            return false;
    *stamp = arena_format(arena, "%016" PRIx64, hash);
    return true;
}
