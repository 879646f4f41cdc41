/* What a training build says about itself, so that its runtime only has to write numbers. */
#ifndef TAILOR_PROFILE_MANIFEST_H
#define TAILOR_PROFILE_MANIFEST_H

#include "profile/profile.h"

typedef struct {
    bool is_census;
    /* With all their sites and operands, and with as many counts as they have counters. */
    VECTOR(ProfileFunction) functions;
    StringList targets; /* the symbols of the functions whose address is taken */
} Manifest;

/* JSON, on one line. */
const char *manifest_write(Arena *arena, const Manifest *manifest);
/* Every count of the result is 0. Fails unless the text is well-formed throughout. Adds the number
 * of its counters to `counters`, and fails if that passes MAX_RAW_COUNTERS. */
bool manifest_parse(Arena *arena, const char *text, size_t length, uint64_t *counters,
                    Manifest *manifest);

#endif
