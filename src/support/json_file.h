/* Versioned JSON files that people keep and edit: plans, models and timings. */
#ifndef TAILOR_SUPPORT_JSON_FILE_H
#define TAILOR_SUPPORT_JSON_FILE_H

#include "support/error.h"

#include <jansson.h>

/* Returns a new object whose "kind" is `kind` and whose "format" is from 1 to `newest_format`, or
 * NULL. `name` is what errors call the text. */
json_t *json_file_parse(const char *text, size_t size, const char *name, const char *kind,
                        unsigned newest_format, Error *error);
json_t *json_file_read(const char *path, const char *kind, unsigned newest_format, Error *error);
/* Atomic. `flags` are those of json_dumps. */
bool json_file_write(const char *path, const json_t *json, size_t flags, Error *error);

#endif
