#include "cc/ccache.h"

#include "cc/digest.h"
#include "support/file.h"
#include "support/words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* For a user's own -E, ccache replaces itself with the compiler, and so is not its parent. */
static bool parent_is_ccache(Arena *arena)
{
    char parent[PATH_MAX];
    return realpath(arena_format(arena, "/proc/%d/exe", (int)getppid()), parent) &&
           word_after(file_base_name(parent), "ccache");
}

bool ccache_add_key(Invocation *invocation, Arena *arena, const Options *options,
                    const Toolchain *toolchain, Error *error)
{
    if (!invocation->has_sources || !words_contain(invocation->arguments, "-E") ||
        !parent_is_ccache(arena))
        return true;
    /* The settings' paths are absolute by now. All that TAILOR_FLAGS does to an object is to keep
     * its source lines for a profile. */
    uint64_t digest = options->profile_path || options->training_folder;
    if (!digest_compiler(arena, &digest, invocation->settings, toolchain, error))
        return false;

    /* Last, because only the first -include may be a precompiled header. */
    StringList key = {0};
    VECTOR_PUSH(arena, &key,
                arena_format(arena, "-DTAILOR_CCACHE_KEY=\"<tailor %016" PRIx64 ">\"", digest));
    VECTOR_PUSH(arena, &key, "-include");
    VECTOR_PUSH(arena, &key,
                arena_format(arena, "%s/ccache-key.h", file_folder(arena, toolchain->plugin)));
    words_append(arena, &invocation->arguments, key);
    return true;
}
