/* The scripts are not parsed: a word that is no pattern seldom matches, and then only costs size.
 */
#include "thin/scripts.h"

#include "support/file.h"
#include "support/hash.h"
#include "support/words.h"

#include <fnmatch.h>
#include <stdio.h>

enum {
    /* Objects and bitcode have a zero byte this early. */
    PROBE_BYTES = 16,
};

static bool is_text(const char *path)
{
    char start[PROBE_BYTES + 1] = {0};
    FILE *file = file_is_stream(path) ? NULL : fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, PROBE_BYTES, file);
    (void)fclose(file);
    return size > 0 && strlen(start) == size && !word_after(start, "!<arch>") &&
           !word_after(start, "!<thin>");
}

static void add_pattern(Arena *arena, const char *text, size_t length, StringList *patterns)
{
    const char *word = arena_string(arena, text, length);
    if (strpbrk(word, "*?[."))
        VECTOR_PUSH(arena, patterns, word);
}

StringList scripts_read_patterns(Arena *arena, StringList files)
{
    static const char SEPARATORS[] = " \t\r\n(){};,:\"";
    StringList patterns = {0};
    for (size_t i = 0; i < files.count; i++) {
        FileContents script;
        Error ignored;
        if (!is_text(files.items[i]) || !file_read(arena, files.items[i], &script, &ignored))
            continue;
        for (const char *at = script.bytes; *at;) {
            size_t length = strcspn(at, SEPARATORS);
            if (length)
                add_pattern(arena, at, length, &patterns);
            else if (*at == '"')
                add_pattern(arena, at + 1, strcspn(at + 1, "\"\n"), &patterns);
            at += length ? length : 1;
        }
    }
    return patterns;
}

/* lld calls the object of lib/x.o lib/OUTPUT.lto.x.o, and keeps all of `x.a(y.o at 8)`. */
static const char *object_name(Arena *arena, const char *module_id, const char *output)
{
    while (word_after(module_id, "./"))
        module_id += strlen("./");
    const char *base = file_base_name(module_id);
    const char *dot = strrchr(base, '.');
    size_t kept = dot && base[strlen(base) - 1] != ')' ? (size_t)(dot - base) : strlen(base);
    return arena_format(arena, "%.*s%s.lto.%.*s.o", (int)(base - module_id), module_id,
                        file_base_name(output), (int)kept, base);
}

static const char *without_extensions(Arena *arena, const char *path)
{
    const char *base = file_base_name(path);
    return arena_string(arena, path, (size_t)(base - path) + strcspn(base, "."));
}

uint64_t scripts_match(StringList patterns, const char *module_id, const char *output)
{
    Arena arena = {0};
    const char *object = object_name(&arena, module_id, output);
    /* A distributed job's object has an extension of the user's choice. */
    const char *stem = without_extensions(&arena, module_id);
    uint64_t hash = 0;
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        hash = hash_add(hash, fnmatch(pattern, object, 0) == 0);
        hash = hash_add(hash, fnmatch(without_extensions(&arena, pattern), stem, 0) == 0);
    }
    arena_release(&arena);
    return hash;
}
