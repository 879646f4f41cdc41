/* Builds the function that stands for a pattern's extents. */
#ifndef TAILOR_REGION_OUTLINE_H
#define TAILOR_REGION_OUTLINE_H

#include "region/pattern.h"

#define REGION_INFIX ".region."

/* Appends it to the module, or returns NULL if it fails verification. Without a `suffix` for its
 * name it is only for measuring, and has no debug information.
 *
 * Its parameters are the pattern's that are not private. Several results come in a struct. */
LLVMValueRef outline_build(Shrinker *shrinker, const Chart *chart, const Pattern *pattern,
                           const char *suffix);

#endif
