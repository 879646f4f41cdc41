/* Symbols and paths are arbitrary bytes, but JSON is Unicode. */
#ifndef TAILOR_SUPPORT_JSON_TEXT_H
#define TAILOR_SUPPORT_JSON_TEXT_H

#include "support/arena.h"

#include <jansson.h>

/* A new string in which what is not UTF-8 has become U+FFFD, or null for NULL. */
json_t *json_text(const char *text);
/* For names that are matched byte for byte: one that is not UTF-8 becomes an array of its bytes. */
json_t *json_exact_text(const char *text);
/* Reads either form back. NULL for anything else. */
const char *json_read_exact_text(Arena *arena, const json_t *json);

#endif
