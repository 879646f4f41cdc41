#include "cc/stamp.h"

#include "cc/digest.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/words.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A linker script that holds only a comment, so that make's $^ may pass it to the link. */
#define STAMP_START "/* Tailor stamp, format 1: "

static bool list_inputs(Arena *arena, const Options *options, StringList *paths, Error *error)
{
    if (options->plan_path)
        VECTOR_PUSH(arena, paths, options->plan_path);
    if (options->model_path)
        VECTOR_PUSH(arena, paths, options->model_path);
    /* The link explains a missing profile. */
    const char *profile = options->profile_path;
    if (!profile || access(profile, F_OK) != 0)
        return true;
    if (file_names_folder(profile))
        return folder_list_files(arena, profile, paths, error);
    VECTOR_PUSH(arena, paths, profile);
    return true;
}

bool stamp_update(Arena *arena, const char *path, StringList settings, const Options *options,
                  const Toolchain *toolchain, Error *error)
{
    StringList inputs = {0};
    uint64_t digest = 0;
    if (!list_inputs(arena, options, &inputs, error) ||
        !digest_compiler(arena, &digest, settings, toolchain, error))
        return false;
    for (size_t i = 0; i < inputs.count; i++)
        if (!digest_file(&digest, inputs.items[i], error))
            return false;

    FileContents old = {0};
    if (access(path, F_OK) == 0 && !file_is_stream(path) && !file_read(arena, path, &old, error))
        return false;
    if (old.size && !word_after(old.bytes, STAMP_START))
        return error_set(error, "%s exists and is not a stamp; name another file", path);
    const char *text = arena_format(arena, STAMP_START "%016" PRIx64 " */\n", digest);
    return (old.size && strcmp(old.bytes, text) == 0) ||
           file_write(path, text, strlen(text), error);
}
