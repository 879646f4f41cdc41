#include "support/text.h"

#include "support/words.h"

#include <stdlib.h>
#include <string.h>
#include <uniconv.h>
#include <unictype.h>
#include <unistr.h>

enum {
    ESCAPE_BYTES = 4,
};

/* Damaged text stays as it is, for its parser to refuse. */
static void convert_utf16(Arena *arena, FileContents *contents)
{
    size_t size = 0;
    uint8_t *converted = u8_conv_from_encoding("UTF-16", iconveh_error, contents->bytes,
                                               contents->size, NULL, NULL, &size);
    if (converted)
        *contents = (FileContents){arena_string(arena, (const char *)converted, size), size};
    free(converted);
}

void text_decode(Arena *arena, FileContents *contents)
{
    if (word_after(contents->bytes, "\xFF\xFE") || word_after(contents->bytes, "\xFE\xFF"))
        convert_utf16(arena, contents);
    const char *unmarked = word_after(contents->bytes, "\xEF\xBB\xBF");
    const char *end = contents->bytes + contents->size;
    if (!unmarked && !memchr(contents->bytes, '\r', contents->size))
        return;
    contents->size = 0;
    for (const char *next = unmarked ? unmarked : contents->bytes; next < end; next++)
        if (next[0] != '\r' || next[1] != '\n')
            contents->bytes[contents->size++] = *next;
    contents->bytes[contents->size] = '\0';
}

bool text_read(Arena *arena, const char *path, uint64_t most_bytes, FileContents *contents,
               Error *error)
{
    if (!file_read_at_most(arena, path, most_bytes, contents, error))
        return false;
    text_decode(arena, contents);
    return true;
}

/* Format characters are hidden too: they can reverse the text around them. */
static bool is_visible(ucs4_t character)
{
    return uc_is_print(character) && !uc_is_general_category(character, UC_FORMAT);
}

const char *text_printable(Arena *arena, const char *text)
{
    size_t size = strlen(text);
    char *result = ARENA_NEW(arena, char, (size * ESCAPE_BYTES) + 1);
    char *end = result;
    for (size_t at = 0; at < size;) {
        ucs4_t character;
        int length = u8_mbtoucr(&character, (const uint8_t *)text + at, size - at);
        if (length > 0 && is_visible(character)) {
            for (; length > 0; length--)
                *end++ = text[at++];
        } else {
            end += snprintf(end, ESCAPE_BYTES + 1, "\\x%02x", (unsigned char)text[at++]);
        }
    }
    return result;
}

void text_print_line(FILE *stream, const char *format, ...)
{
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *line = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    (void)fprintf(stream, "%s\n", text_printable(&arena, line));
    arena_release(&arena);
}
