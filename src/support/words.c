#include "support/words.h"

#include "support/input_limits.h"
#include "support/text.h"

#include <string.h>
#include <unistd.h>

static const char SPACE[] = " \t\r\n\v\f";

/* Copies one word from `text` to `word`, and returns where it ended. */
static const char *read_word(const char *text, char *word)
{
    char quote = 0;
    for (; *text && (quote || !strchr(SPACE, *text)); text++) {
        if (*text == '\\' && text[1])
            *word++ = *++text;
        else if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *word++ = *text;
    }
    *word = '\0';
    return text;
}

static void split(Arena *arena, const char *text, StringList *words)
{
    /* No word is longer than its spelling, so one block holds them all. */
    char *storage = arena_alloc(arena, strlen(text) + 1, 1);
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        text = read_word(text, storage);
        VECTOR_PUSH(arena, words, storage);
        storage += strlen(storage) + 1;
    }
}

void words_split(Arena *arena, const char *text, StringList *words)
{
    FileContents copy = {arena_string(arena, text, strlen(text)), strlen(text)};
    text_decode(arena, &copy);
    split(arena, copy.bytes, words);
}

char *words_join(Arena *arena, StringList words)
{
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++)
        size += 2 * strlen(words.items[i]) + sizeof "\"\"";
    char *text = arena_alloc(arena, size, 1);
    char *end = text;
    for (size_t i = 0; i < words.count; i++) {
        if (i)
            *end++ = ' ';
        *end++ = '"';
        for (const char *next = words.items[i]; *next; next++) {
            /* An escaped line feed cannot be taken for the end of a CRLF. */
            if (strchr("\"\\\n", *next))
                *end++ = '\\';
            *end++ = *next;
        }
        *end++ = '"';
    }
    return text;
}

typedef struct {
    Arena *arena;
    StringList *words;
    size_t files;
    uint64_t bytes;
} Expansion;

static bool expand(Expansion *expansion, const char *word, unsigned depth, Error *error)
{
    Arena *arena = expansion->arena;
    const char *path = word_after(word, "@");
    if (!path || access(path, F_OK) != 0) {
        VECTOR_PUSH(arena, expansion->words, word);
        return true;
    }
    if (depth == MAX_RESPONSE_DEPTH)
        return error_set(error,
                         "%s: response files nest more than %d deep; does one include itself?",
                         path, MAX_RESPONSE_DEPTH);
    FileContents contents;
    if (!text_read(arena, path, MAX_TEXT_BYTES, &contents, error))
        return false;
    expansion->bytes += contents.size;
    if (++expansion->files > MAX_RESPONSE_FILES || expansion->bytes > MAX_TEXT_BYTES)
        return error_set(error,
                         "%s: one argument leads to more than %d response files, or %ju MiB of "
                         "them; is one included over and over?",
                         path, MAX_RESPONSE_FILES, (uintmax_t)(MAX_TEXT_BYTES / MEBIBYTE));
    if (strlen(contents.bytes) != contents.size)
        return error_set(error, "%s: a response file cannot hold NUL bytes; save it as UTF-8",
                         path);
    StringList inner = {0};
    split(arena, contents.bytes, &inner);
    for (size_t i = 0; i < inner.count; i++)
        if (!expand(expansion, inner.items[i], depth + 1, error))
            return false;
    return true;
}

bool words_expand(Arena *arena, const char *word, StringList *words, Error *error)
{
    return expand(&(Expansion){.arena = arena, .words = words}, word, 0, error);
}

const char *word_after(const char *word, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}

bool words_read_option(char ***cursor, const char *name, const char **value)
{
    const char *rest = word_after(**cursor, name);
    if (!rest || (*rest && *rest != '='))
        return false;
    if (*rest)
        *value = rest + 1;
    else
        *value = (*cursor)[1] && strcmp((*cursor)[1], "--") != 0 ? *++*cursor : "";
    return true;
}

bool words_contain(StringList words, const char *word)
{
    for (size_t i = 0; i < words.count; i++)
        if (strcmp(words.items[i], word) == 0)
            return true;
    return false;
}

void words_append(Arena *arena, StringList *words, StringList more)
{
    for (size_t i = 0; i < more.count; i++)
        VECTOR_PUSH(arena, words, more.items[i]);
}

StringList words_for_shell(Arena *arena, const char *line)
{
    StringList command = {0};
    VECTOR_PUSH(arena, &command, "/bin/sh");
    VECTOR_PUSH(arena, &command, "-c");
    VECTOR_PUSH(arena, &command, line);
    return command;
}
