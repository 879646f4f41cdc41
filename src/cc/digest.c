#include "cc/digest.h"

#include "pipeline/inputs_hash.h"
#include "support/hash.h"
#include "support/words.h"

#include <errno.h>
#include <sys/stat.h>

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
    return inputs_hash_file(toolchain->plugin_code, digest, error);
}
