/* Each input has a line with its name, and then one for each symbol: -r=NAME,SYMBOL,FLAGS. */
#include "thin/resolution.h"

#include "support/file.h"
#include "support/hash.h"
#include "support/words.h"

/* Returns NULL for a line that is not about a symbol of the input. */
static const char *symbol_in(const char *line, const ResolvedInput *input)
{
    const char *rest = word_after(line, "-r=");
    rest = rest ? word_after(rest, input->module_id) : NULL;
    return rest && *rest == ',' && strchr(rest + 1, ',') ? rest + 1 : NULL;
}

bool resolution_read(Arena *arena, const char *path, Resolution *resolution, Error *error)
{
    FileContents contents;
    if (!file_read(arena, path, &contents, error))
        return false;
    *resolution = (Resolution){0};
    for (char *rest = contents.bytes; rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        ResolvedInput *input = resolution->count ? &resolution->items[resolution->count - 1] : NULL;
        const char *name = input ? symbol_in(line, input) : NULL;
        if (!name) {
            VECTOR_PUSH(arena, resolution, (ResolvedInput){.module_id = line});
            continue;
        }
        const char *flags = strrchr(name, ',');
        VECTOR_PUSH(arena, &input->symbols,
                    (ResolvedSymbol){.name = hash_bytes(0, name, (size_t)(flags - name)),
                                     .is_exposed = strpbrk(flags, "xr") != NULL});
    }
    return true;
}
