#include "support/json_text.h"

#include "support/arena.h"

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
