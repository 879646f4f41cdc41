/* A pattern: extents that match, and the signature of a function that can stand for all of them. */
#ifndef TAILOR_REGION_PATTERN_H
#define TAILOR_REGION_PATTERN_H

#include "region/extent.h"

/* A value from outside. Uses that differ from it by the same offset everywhere share it. */
typedef struct {
    uint32_t use; /* the first */
    uint32_t use_count;
    bool is_private; /* a slot that lives only inside, and so moves into the function */
} Parameter;

typedef struct {
    const Extent **extents;
    uint32_t extent_count;
    VECTOR(Parameter) parameters;
    uint32_t *parameter_of; /* for each use; NO_INDEX for a node, or a constant that all have */
    IndexList outputs;      /* the nodes whose value any extent needs afterwards */
    uint32_t argument_count;
    /* The outputs, each exit's joined values and, given a choice, the exit's number. */
    VECTOR(LLVMTypeRef) results;
    /* Estimates. */
    int32_t *savings; /* for each extent */
    int32_t body_bytes;
    int64_t gain; /* all savings less the body */
} Pattern;

/* The extents must match. Returns false if they have more results than registers can take. */
bool pattern_build(Chart *chart, Arena *arena, const Extent **extents, uint32_t count,
                   Pattern *pattern);
/* Narrows it to the extents that save most together: an odd one out can cost every other an
 * argument. Returns false if fewer than two remain. */
bool pattern_choose(Chart *chart, Arena *arena, const Extent **extents, uint32_t count,
                    Pattern *pattern);

static inline const Input *pattern_input(const Pattern *pattern, uint32_t extent, uint32_t use)
{
    return pattern->extents[extent]->uses.items[use].input;
}

#endif
