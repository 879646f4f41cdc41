/* Replaces extents by calls of their shared functions. */
#ifndef TAILOR_REGION_REPLACE_H
#define TAILOR_REGION_REPLACE_H

#include "region/pattern.h"

typedef struct {
    const Pattern *pattern;
    uint32_t extent;
    LLVMValueRef shared;
} Replacement;

/* All of one host's at once, since each is described by the code as it was. `function` is that
 * host or a fresh copy of it. Returns whether the result passes verification. */
bool replace_extents(const Chart *chart, LLVMValueRef function, const Replacement *replacements,
                     size_t count);

#endif
