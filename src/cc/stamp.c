#include "cc/stamp.h"

#include "cc/digest.h"
#include "pipeline/inputs_hash.h"
#include "support/file.h"
#include "support/words.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A linker script that holds only a comment, so that make's $^ may pass it to the link. */
#define STAMP_START "/* Tailor stamp, format 1: "

bool stamp_update(Arena *arena, const char *path, StringList settings, const Options *options,
                  const Toolchain *toolchain, Error *error)
{
    /* The link explains a missing profile. */
    Options present = *options;
    if (present.profile_path && access(present.profile_path, F_OK) != 0)
        present.profile_path = NULL;
    uint64_t digest = 0;
    if (!digest_compiler(arena, &digest, settings, toolchain, error) ||
        !inputs_hash(&present, &digest, error))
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
