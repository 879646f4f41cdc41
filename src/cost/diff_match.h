/* Finds each function's counterpart in the other version, even if it was renamed or moved. */
#ifndef TAILOR_COST_DIFF_MATCH_H
#define TAILOR_COST_DIFF_MATCH_H

#include "cost/digest.h"

typedef struct {
    const DigestFunction *functions;
    size_t count;
    uint32_t *partners; /* for each function: its place in the other version, or NO_INDEX */
    bool is_old;
} Version;

typedef struct {
    Version before;
    Version after;
} Matching;

Matching diff_match(Arena *arena, const Digest *before, const Digest *after);

/* Whether the callee exists in this version alone, as after extracting or inlining it. Its code
 * then counts as the caller's. */
static inline bool diff_absorbs(const Version *version, const DigestCall *call)
{
    return call->callee != NO_INDEX && !call->is_indirect &&
           version->partners[call->callee] == NO_INDEX;
}

/* A matched function's place in the old version. */
static inline uint32_t diff_old_place(const Version *version, uint32_t function)
{
    return version->is_old ? function : version->partners[function];
}

#endif
