/* clang 22 tells users to write wasm32-wasip1 for wasm32-wasi, and then looks for folders of that
 * name. Debian 12 has only the others.
 */
#include "cc/wasi_library.h"

#include "support/words.h"

#include <fnmatch.h>
#include <unistd.h>

#define HEADERS "/usr/include/wasm32-wasi"
#define LIBRARIES "/usr/lib/wasm32-wasi"

static bool chooses_library(StringList arguments)
{
    static const char *const PREFIXES[] = {"--sysroot", "--config", "-nostdinc", "-nostdlibinc"};
    for (size_t i = 0; i < arguments.count; i++)
        for (size_t j = 0; j < COUNT_OF(PREFIXES); j++)
            if (word_after(arguments.items[i], PREFIXES[j]))
                return true;
    return false;
}

void wasi_library_add_flags(Arena *arena, const Invocation *invocation, StringList *flags)
{
    if (fnmatch("wasm32*-wasip1", invocation->target, 0) != 0 ||
        chooses_library(invocation->arguments) || access(LIBRARIES "p1", F_OK) == 0 ||
        access(LIBRARIES, F_OK) != 0)
        return;
    words_split(arena,
                "-nostdlibinc -stdlib++-isystem " HEADERS "/c++/v1 -idirafter " HEADERS
                " -B" LIBRARIES " -L" LIBRARIES,
                flags);
}
