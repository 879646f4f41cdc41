/* Inlines the functions that are hardly larger than a call, and no others. */
#ifndef TAILOR_PIPELINE_WRAPPERS_H
#define TAILOR_PIPELINE_WRAPPERS_H

#include "shrink/shrinker.h"

/* Within the code that is compiled for size. It deletes nothing. */
void wrappers_inline(Shrinker *shrinker);

#endif
