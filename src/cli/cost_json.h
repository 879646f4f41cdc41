/* An estimate as JSON. docs/cost.md describes it; fields may be added, never changed. */
#ifndef TAILOR_CLI_COST_JSON_H
#define TAILOR_CLI_COST_JSON_H

#include "cost/digest.h"

#include <jansson.h>
#include <stdio.h>

enum {
    COST_JSON_FORMAT = 1,
};

/* Releases `json`. */
void cost_json_dump(FILE *stream, json_t *json);
void cost_json_print(FILE *stream, const Digest *digest);
/* The fields that name a function and its place. */
json_t *cost_json_identify(Arena *arena, const DigestFunction *function);

/* A name that is not known counts as a guess. */
TripSource cost_json_trip_source(const char *name);

#endif
