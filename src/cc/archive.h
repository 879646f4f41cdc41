/* Turns a library's objects into an optimized native archive, which any linker takes. */
#ifndef TAILOR_CC_ARCHIVE_H
#define TAILOR_CC_ARCHIVE_H

#include "cc/invocation.h"
#include "pipeline/options.h"
#include "support/toolchain.h"

/* The invocation's `exports_path` lists the symbols that stay global, a name or glob on each line.
 */
bool archive_create(Arena *arena, const Invocation *invocation, const Options *options,
                    const Toolchain *toolchain, Error *error);

#endif
