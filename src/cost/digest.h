/* What an estimate says, without the IR: enough to show it, save it and compare it with another. */
#ifndef TAILOR_COST_DIGEST_H
#define TAILOR_COST_DIGEST_H

#include "cost/cost.h"

enum {
    LONGEST_NAME_BYTES = 100,
};

typedef struct {
    const char *file;         /* NULL when unknown */
    uint32_t line;            /* 0 when unknown */
    const char *inlined_from; /* the function that a loop or call was written in, or NULL */
} SourcePlace;

typedef struct {
    SourcePlace place;
    uint32_t depth;
    double trips;
    TripSource source;
    double cost;
    uint64_t fingerprint; /* of its code, without inner loops */
} DigestLoop;

/* All of one function's calls to another. */
typedef struct {
    const char *name;
    uint32_t callee;   /* a place in the digest; NO_INDEX for a function without a body */
    uint32_t depth;    /* the most loops around any of them */
    double frequency;  /* for each entry to the caller */
    bool is_indirect;  /* every one is through a pointer */
    SourcePlace place; /* of the first of the deepest, if that is in a loop */
} DigestCall;

typedef struct {
    const char *name; /* the symbol */
    SourcePlace place;
    double cost;
    double calls;
    double cost_per_call; /* without callees; known even if nothing calls it */
    uint64_t fingerprint; /* of its code, whatever the module's own symbols are called */
    bool is_root;
    bool is_recursive;
    bool is_profiled;
    VECTOR(DigestLoop) loops;
    VECTOR(DigestCall) callees;
    /* Set by digest_find_callers: the one that calls it most, or NO_INDEX, and from how deep. */
    uint32_t main_caller;
    uint32_t main_call_depth;
} DigestFunction;

typedef struct {
    CostSettings settings;
    double total;
    double scale; /* as in CostEstimate: no figure here has been multiplied by it */
    VECTOR(DigestFunction) functions; /* the dearest first */
} Digest;

/* The result lives in `arena`, and outlasts the module. */
Digest digest_create(Arena *arena, const CostEstimate *estimate, const CostSettings *settings);
void digest_find_callers(Digest *digest);

/* The symbol as the programmer wrote it. */
const char *digest_display_name(Arena *arena, const char *symbol);
/* Without its parameters, and cut to about LONGEST_NAME_BYTES. */
const char *digest_brief_name(Arena *arena, const char *symbol);
/* Of the total, from 0 to 1. */
double digest_share(const Digest *digest, double cost);

#endif
