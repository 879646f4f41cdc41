/* Inlines the calls that LLVM has left, wherever the code generator says that it saves bytes. */
#ifndef TAILOR_SHRINK_INLINE_H
#define TAILOR_SHRINK_INLINE_H

#include "shrink/shrinker.h"

void inline_by_size(Shrinker *shrinker);

#endif
