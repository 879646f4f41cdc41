/* A legacy symbol is `_ZN`, counted parts of which the last is `h` and 16 hex digits, and `E`. */
#include "llvm/rust_names.h"

#include "support/arena.h"
#include "support/words.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

enum {
    HASH_DIGITS = 16,
    HASH_PART_BYTES = sizeof "17h" - 1 + HASH_DIGITS,
    LONGEST_CHARACTER_BYTES = 4,
};

static const char START[] = "_ZN";

static const struct {
    const char *escape;
    const char *text;
} ESCAPES[] = {
    {"..", "::"},  {"$SP$", "@"}, {"$BP$", "*"}, {"$RF$", "&"}, {"$LT$", "<"},
    {"$GT$", ">"}, {"$LP$", "("}, {"$RP$", ")"}, {"$C$", ","},
};

/* Gives the text of the part at `*cursor`, and moves past it. NULL if there is none. */
static const char *read_part(const char **cursor)
{
    if (!isdigit((unsigned char)**cursor))
        return NULL;
    char *text;
    size_t length = strtoul(*cursor, &text, 10);
    if (strnlen(text, length) < length)
        return NULL;
    *cursor = text + length;
    return text;
}

/* Where the hash part starts, or NULL if this is no legacy symbol. */
static const char *find_hash(const char *symbol)
{
    const char *cursor = word_after(symbol, START);
    if (!cursor || !read_part(&cursor))
        return NULL;
    do {
        const char *digits = word_after(cursor, "17h");
        if (digits && strspn(digits, "0123456789abcdef") == HASH_DIGITS &&
            digits[HASH_DIGITS] == 'E')
            return cursor;
    } while (read_part(&cursor));
    return NULL;
}

/* Decodes one character or escape. Neither grows, so the output needs no more room. */
static const char *decode(const char *text, char **output)
{
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++) {
        if (word_after(text, ESCAPES[i].escape)) {
            *output = stpcpy(*output, ESCAPES[i].text);
            return word_after(text, ESCAPES[i].escape);
        }
    }
    if (word_after(text, "$u")) {
        char *end;
        ucs4_t character = (ucs4_t)strtoul(word_after(text, "$u"), &end, 16);
        int length = *end == '$' && character
                         ? u8_uctomb((uint8_t *)*output, character, LONGEST_CHARACTER_BYTES)
                         : 0;
        if (length > 0) {
            *output += length;
            return end + 1;
        }
    }
    *(*output)++ = *text;
    return text + 1;
}

char *rust_legacy_name(const char *symbol)
{
    const char *hash = find_hash(symbol);
    if (!hash)
        return NULL;
    Arena arena = {0};
    /* A separator may replace a count of one digit. */
    char *name = arena_alloc(&arena, strlen(symbol), 2);
    char *output = name;
    for (const char *cursor = word_after(symbol, START); cursor != hash;) {
        const char *start = read_part(&cursor);
        const char *text = arena_string(&arena, start, (size_t)(cursor - start));
        if (output != name)
            output = stpcpy(output, "::");
        /* A part cannot start with an escape, so an underscore is put before it. */
        for (text += word_after(text, "_$") != NULL; *text;)
            text = decode(text, &output);
    }
    /* As llvm::demangle shows a suffix. */
    const char *suffix = hash + HASH_PART_BYTES + 1;
    char *copy = LLVMCreateMessage(*suffix ? arena_format(&arena, "%s (%s)", name, suffix) : name);
    arena_release(&arena);
    return copy;
}

size_t symbol_stem_length(const char *symbol)
{
    const char *hash = find_hash(symbol);
    const char *rest = hash ? hash : symbol;
    return (size_t)(rest - symbol) + strcspn(rest, ".");
}
