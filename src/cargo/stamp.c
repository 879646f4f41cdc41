#include "cargo/stamp.h"

#include "pipeline/inputs_hash.h"
#include "support/hash.h"
#include "support/words.h"

#include <inttypes.h>

bool cargo_stamp(Arena *arena, const CargoRequest *request, const Toolchain *toolchain,
                 const char **stamp, Error *error)
{
    uint64_t hash = hash_string(0, words_join(arena, request->settings));
    if (!inputs_hash(&request->options, &hash, error) ||
        !inputs_hash_file(toolchain->plugin_code, &hash, error))
        return false;
    *stamp = arena_format(arena, "%016" PRIx64, hash);
    return true;
}
