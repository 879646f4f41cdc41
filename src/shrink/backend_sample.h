/* A part of the code that stands for all of it, where measuring all would take too long. */
#ifndef TAILOR_SHRINK_BACKEND_SAMPLE_H
#define TAILOR_SHRINK_BACKEND_SAMPLE_H

#include "llvm/walk.h"

uint64_t backend_total_work(ValueList functions);
/* A new list of about `wanted_work` instructions, spread evenly; empty only if `functions` is. */
ValueList backend_sample(Arena *arena, ValueList functions, uint64_t wanted_work);

#endif
