#include "cc/digest.h"

#include "support/file.h"
#include "support/hash.h"
#include "support/words.h"

#include <errno.h>
#include <sys/stat.h>

bool digest_file(uint64_t *digest, const char *path, Error *error)
{
    if (file_is_stream(path))
        return error_set(error, "%s is a pipe or a device; save it to a file", path);
    Arena arena = {0};
    FileContents contents;
    bool ok = file_read(&arena, path, &contents, error);
    if (ok)
        *digest = hash_bytes(*digest, contents.bytes, contents.size);
    arena_release(&arena);
    return ok;
}

bool digest_compiler(Arena *arena, uint64_t *digest, StringList settings,
                     const Toolchain *toolchain, Error *error)
{
    /* By size and time, as ccache does: most of clang's code may be in its libraries. */
    struct stat clang;
    if (stat(toolchain->clang, &clang) != 0)
        return error_set(error, "cannot find %s: %s; `tailor doctor` says what to install",
                         toolchain->clang, strerror(errno));
    *digest = hash_add(hash_add(*digest, (uint64_t)clang.st_size), (uint64_t)clang.st_mtime);
    *digest = hash_string(*digest, words_join(arena, settings));
    return digest_file(digest, toolchain->plugin_code, error);
}
