/* The kinds of value that the files of a state folder hold. A value of the wrong type reads as
 * empty. */
#ifndef TAILOR_TUNE_STATE_JSON_H
#define TAILOR_TUNE_STATE_JSON_H

#include "support/map.h"

#include <jansson.h>
#include <stdbool.h>

/* The reverse of json_exact_text. */
const char *state_json_read_text(Arena *arena, const json_t *json);
json_t *state_json_words(StringList words);
StringList state_json_read_words(Arena *arena, const json_t *json);
/* As text, since JSON's integers are signed. */
json_t *state_json_hash(uint64_t hash);
uint64_t state_json_read_hash(const json_t *json);
json_t *state_json_indices(IndexList indices);
/* False unless it is an array of numbers below `limit`. */
bool state_json_read_indices(Arena *arena, const json_t *json, size_t limit, IndexList *indices);

#endif
