#include "tune/state_json.h"

#include "support/json_text.h"

#include <inttypes.h>
#include <stdlib.h>

const char *state_json_read_text(Arena *arena, const json_t *json)
{
    const char *text = json_read_exact_text(arena, json);
    return text ? text : "";
}

json_t *state_json_words(StringList words)
{
    json_t *json = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(json, json_exact_text(words.items[i]));
    return json;
}

StringList state_json_read_words(Arena *arena, const json_t *json)
{
    StringList words = {0};
    for (size_t i = 0; i < json_array_size(json); i++)
        VECTOR_PUSH(arena, &words, state_json_read_text(arena, json_array_get(json, i)));
    return words;
}

json_t *state_json_hash(uint64_t hash)
{
    return json_sprintf("%016" PRIx64, hash);
}

uint64_t state_json_read_hash(const json_t *json)
{
    return json_is_string(json) ? strtoull(json_string_value(json), NULL, 16) : 0;
}

json_t *state_json_indices(IndexList indices)
{
    json_t *json = json_array();
    for (size_t i = 0; i < indices.count; i++)
        json_array_append_new(json, json_integer(indices.items[i]));
    return json;
}

bool state_json_read_indices(Arena *arena, const json_t *json, size_t limit, IndexList *indices)
{
    *indices = (IndexList){0};
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *index = json_array_get(json, i);
        if (!json_is_integer(index) || (size_t)json_integer_value(index) >= limit)
            return false;
        VECTOR_PUSH(arena, indices, (uint32_t)json_integer_value(index));
    }
    return json_is_array(json);
}
