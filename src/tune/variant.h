/* One combination of choices, and what is known about it. */
#ifndef TAILOR_TUNE_VARIANT_H
#define TAILOR_TUNE_VARIANT_H

#include "tune/statistics.h"
#include "tune/workspace.h"

typedef enum {
    VARIANT_UNFINISHED, /* not tried yet, or time ran out */
    VARIANT_BUILT,
    VARIANT_TIMED,
    VARIANT_DUPLICATE, /* has the bytes, and so the change, of the baseline or an earlier variant */
    VARIANT_REJECTED,  /* did not link, or misbehaved: a bug in Tailor */
} VariantState;

typedef struct {
    IndexList choices; /* ascending */
    VariantState state;
    uint64_t *hashes;    /* of each product; NULL until it is built */
    TimeChange change;   /* when timed, or a duplicate */
    const char *problem; /* when rejected */
} Variant;

typedef VECTOR(Variant *) VariantList;

Variant variant_baseline(Arena *arena, const Workspace *workspace);
/* False unless both were built. */
bool variant_same_bytes(const Workspace *workspace, const Variant *a, const Variant *b);
uint64_t variant_key(IndexList choices);
void variant_reject(Variant *variant, const char *problem);

/* A new object with "choices", "state", "hashes", "change_percent", "noise_percent",
 * "interval_percent", "pairs" and "problem". */
json_t *variant_to_json(const Workspace *workspace, const Variant *variant);
/* False if `json` describes no variant of this workspace. */
bool variant_from_json(Arena *arena, const Workspace *workspace, json_t *json, Variant *variant);

#endif
