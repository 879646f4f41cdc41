/* What is constant within a region once a variant's guard has passed. */
#ifndef TAILOR_SPECIALIZE_SUBSTITUTE_H
#define TAILOR_SPECIALIZE_SUBSTITUTE_H

#include "specialize/candidate.h"
#include "llvm/region.h"

/* The guarded values, and whatever was computed from them alone before the region. With a NULL
 * variant nothing is replaced. */
BridgeRegion substitute_region(Arena *arena, const Candidate *candidate, const Variant *variant);

#endif
