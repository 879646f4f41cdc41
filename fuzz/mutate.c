#include "fuzz/mutate.h"

#include "pipeline/options.h"
#include "runtime/raw_format.h"
#include "support/handoff.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Limits of types, and names that are dangerous in some output. */
static const char ODD_VALUES[] =
    "[0, 1, 2, 3, -1, 8, 31, 32, 33, 63, 64, 65, 255, 256, 65536, 2147483647, 2147483648,"
    " 4294967295, 4294967296, 9007199254740993, 9223372036854775807, -9223372036854775808,"
    " \"0xffffffffffffffff\", \"0x8000000000000000\", \"0x7ff8000000000000\", \"0x\", 0.5, -100.0,"
    " 1e-320, 1e-38, 3e38, -3e38, 1e150, 1e308, null, true, false, \"\", [], {}, [255, 27],"
    " \"\\u001b[2J\\n\\\"\\\\\", \"%s%n\", \"_Z1fIiEvT_\", \"_ZZZZZ\", \"llvm.trap\"]";

typedef struct {
    Arena *arena;
    unsigned seed;
} Mutator;

/* A value within an array or an object. */
typedef struct {
    json_t *parent;
    const char *key; /* NULL in an array */
    size_t index;
    json_t *value;
} Place;

typedef VECTOR(Place) PlaceList;

static size_t below(Mutator *mutator, size_t limit)
{
    return (size_t)rand_r(&mutator->seed) % limit;
}

static void list_places(Arena *arena, json_t *json, PlaceList *places)
{
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach(json, key, value)
    {
        VECTOR_PUSH(arena, places, (Place){json, key, 0, value});
        list_places(arena, value, places);
    }
    json_array_foreach(json, index, value)
    {
        VECTOR_PUSH(arena, places, (Place){json, NULL, index, value});
        list_places(arena, value, places);
    }
}

static json_t *odd_value(Mutator *mutator)
{
    json_t *values = json_loads(ODD_VALUES, 0, NULL);
    json_t *value = json_incref(json_array_get(values, below(mutator, json_array_size(values))));
    json_decref(values);
    return value;
}

/* What stands under the same key elsewhere is likely to fit. */
static json_t *borrowed_value(Mutator *mutator, PlaceList places, Place place)
{
    size_t start = below(mutator, places.count);
    for (size_t i = 0; i < places.count; i++) {
        Place other = places.items[(start + i) % places.count];
        if (place.key ? other.key && strcmp(other.key, place.key) == 0
                      : json_typeof(other.value) == json_typeof(place.value))
            return json_deep_copy(other.value);
    }
    return json_null();
}

static void mutate_value(Mutator *mutator, json_t *root)
{
    enum {
        REMOVE,
        REPEAT,
        BORROW,
        NUDGE,
        ODD,
        CHANGE_COUNT
    };
    PlaceList places = {0};
    list_places(mutator->arena, root, &places);
    if (!places.count)
        return;
    Place place = places.items[below(mutator, places.count)];
    size_t change = below(mutator, CHANGE_COUNT);
    if (change == REMOVE) {
        (void)(place.key ? json_object_del(place.parent, place.key)
                         : json_array_remove(place.parent, place.index));
    } else if (change == REPEAT && !place.key) {
        json_array_insert_new(place.parent, place.index, json_deep_copy(place.value));
    } else if (change == NUDGE && json_is_integer(place.value)) {
        uint64_t number = (uint64_t)json_integer_value(place.value);
        json_integer_set(place.value, (json_int_t)(number + below(mutator, 7) - 3));
    } else {
        json_t *value = change == ODD ? odd_value(mutator) : borrowed_value(mutator, places, place);
        (void)(place.key ? json_object_set_new(place.parent, place.key, value)
                         : json_array_set_new(place.parent, place.index, value));
    }
}

/* The text holds one document, or one on each line. */
static FileContents mutate_json(Mutator *mutator, FileContents input)
{
    json_t *documents = json_array();
    json_error_t end;
    for (size_t at = 0; at < input.size; at += (size_t)end.position)
        if (json_array_append_new(documents, json_loadb(input.bytes + at, input.size - at,
                                                        JSON_DISABLE_EOF_CHECK, &end)) != 0)
            break;
    mutate_value(mutator, documents);
    char *text = NULL;
    for (size_t i = 0; i < json_array_size(documents); i++) {
        char *line = json_dumps(json_array_get(documents, i), JSON_COMPACT | JSON_ENCODE_ANY);
        text = arena_format(mutator->arena, "%s%s\n", text ? text : "", line ? line : "");
        free(line);
    }
    json_decref(documents);
    return text ? (FileContents){text, strlen(text)} : input;
}

typedef VECTOR(uint64_t) WordList;

static WordList words_of(Arena *arena, FileContents bytes)
{
    size_t count = (bytes.size + RAW_WORD_BYTES - 1) / RAW_WORD_BYTES;
    return (WordList){memcpy(ARENA_NEW(arena, uint64_t, count), bytes.bytes, bytes.size), count,
                      count};
}

static WordList mutate_payload(Mutator *mutator, uint32_t kind, WordList payload)
{
    if (kind == RAW_MANIFEST) {
        FileContents text = {(char *)payload.items, payload.count * RAW_WORD_BYTES};
        return words_of(mutator->arena, mutate_json(mutator, text));
    }
    /* A power of two, or one less. */
    if (payload.count)
        payload.items[below(mutator, payload.count)] =
            (UINT64_C(2) << below(mutator, 64)) - below(mutator, 2);
    return payload;
}

/* Changes some records, and gives each its right length and checksum. */
static FileContents mutate_raw(Mutator *mutator, FileContents input)
{
    Arena *arena = mutator->arena;
    WordList old = words_of(arena, input);
    WordList new = {0};
    size_t at = 0;
    for (; at < MIN(old.count, RAW_HEADER_WORDS); at++)
        VECTOR_PUSH(arena, &new, old.items[at]);
    while (at + RAW_FRAMING_WORDS <= old.count &&
           old.items[at + 1] <= old.count - at - RAW_FRAMING_WORDS) {
        WordList payload = {&old.items[at + 2], old.items[at + 1], 0};
        if (!below(mutator, 4))
            payload = mutate_payload(mutator, (uint32_t)old.items[at], payload);
        size_t start = new.count;
        VECTOR_PUSH(arena, &new, old.items[at]);
        VECTOR_PUSH(arena, &new, payload.count);
        for (size_t i = 0; i < payload.count; i++)
            VECTOR_PUSH(arena, &new, payload.items[i]);
        uint64_t checksum = RAW_MAGIC;
        for (size_t i = start; i < new.count; i++)
            checksum = raw_mix(checksum, new.items[i]);
        VECTOR_PUSH(arena, &new, checksum);
        at += old.items[at + 1] + RAW_FRAMING_WORDS;
    }
    return new.count ? (FileContents){(char *)new.items, new.count * RAW_WORD_BYTES} : input;
}

/* Adds one of the settings, with what help shows for its value. */
static FileContents mutate_words(Mutator *mutator, FileContents input)
{
    size_t count = 1;
    while (options_info(count))
        count++;
    const OptionInfo *info = options_info(below(mutator, count));
    char *text = arena_format(mutator->arena, "%s " FLAG_PREFIX "%s%s%s", input.bytes, info->name,
                              info->value ? "=" : "", info->value ? info->value : "");
    return (FileContents){text, strlen(text)};
}

FileContents mutate(Arena *arena, Syntax syntax, FileContents input, unsigned seed)
{
    Mutator mutator = {arena, seed};
    switch (syntax) {
    case SYNTAX_RAW_PROFILE:
        return mutate_raw(&mutator, input);
    case SYNTAX_WORDS:
        return mutate_words(&mutator, input);
    case SYNTAX_JSON:
        break;
    }
    return mutate_json(&mutator, input);
}
