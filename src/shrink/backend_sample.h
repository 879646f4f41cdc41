/* A part of the code that stands for all of it, where measuring all would take too long. */
#ifndef TAILOR_SHRINK_BACKEND_SAMPLE_H
#define TAILOR_SHRINK_BACKEND_SAMPLE_H

#include "llvm/walk.h"

/* A new list of about `wanted_work` instructions, spread evenly; empty only if `functions` is. */
ValueList backend_sample(Arena *arena, ValueList functions, uint64_t wanted_work);
/* Whether most of the code is in functions that are small enough for such a sample. */
bool backend_sample_is_fair(ValueList functions, uint64_t wanted_work);

#endif
