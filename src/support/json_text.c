#include "support/json_text.h"

#include <limits.h>
#include <string.h>
#include <unistr.h>

enum {
    REPLACEMENT_CHARACTER_BYTES = 3,
};

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    Arena arena = {0};
    size_t size = strlen(text);
    size_t capacity = size * REPLACEMENT_CHARACTER_BYTES;
    uint8_t *valid = ARENA_NEW(&arena, uint8_t, capacity);
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        ucs4_t character;
        at += (size_t)u8_mbtouc(&character, (const uint8_t *)text + at, size - at);
        length += (size_t)u8_uctomb(valid + length, character, (ptrdiff_t)(capacity - length));
    }
    json_t *json = json_stringn((const char *)valid, length);
    arena_release(&arena);
    return json;
}

json_t *json_exact_text(const char *text)
{
    json_t *json = text ? json_string(text) : json_null();
    if (json || !text)
        return json;
    json = json_array();
    for (; *text; text++)
        json_array_append_new(json, json_integer((unsigned char)*text));
    return json;
}

const char *json_read_exact_text(Arena *arena, const json_t *json)
{
    if (json_is_string(json))
        return arena_string(arena, json_string_value(json), json_string_length(json));
    if (!json_is_array(json))
        return NULL;
    char *text = ARENA_NEW(arena, char, json_array_size(json) + 1);
    for (size_t i = 0; i < json_array_size(json); i++) {
        json_int_t byte = json_integer_value(json_array_get(json, i));
        if (byte < 1 || byte > UCHAR_MAX)
            return NULL;
        text[i] = (char)byte;
    }
    return text;
}
