/* An estimate as JSON. docs/cost.md describes it; fields may be added, never changed. */
#ifndef TAILOR_CLI_COST_JSON_H
#define TAILOR_CLI_COST_JSON_H

#include "cost/digest.h"
#include "llvm/json_writer.h"

enum {
    COST_JSON_FORMAT = 1,
};

void cost_json_print(FILE *stream, const Digest *digest);
/* Adds the fields that name a function and its place. */
void cost_json_identify(BridgeJson *json, Arena *arena, const DigestFunction *function);

/* A name that is not known counts as a guess. */
TripSource cost_json_trip_source(const char *name);

#endif
