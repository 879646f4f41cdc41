/* A hash of what shapes the wrapper's output from outside its command line. */
#ifndef TAILOR_CC_DIGEST_H
#define TAILOR_CC_DIGEST_H

#include "support/toolchain.h"

#include <stdint.h>

/* Adds to `*digest`. */
bool digest_compiler(Arena *arena, uint64_t *digest, StringList settings,
                     const Toolchain *toolchain, Error *error);

#endif
