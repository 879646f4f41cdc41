/* A file that changes when a link would read something new that its build system cannot see. */
#ifndef TAILOR_CC_STAMP_H
#define TAILOR_CC_STAMP_H

#include "pipeline/options.h"
#include "support/toolchain.h"

/* Covers the settings, the plugin, and the contents of the plan, the model and the profiles.
 * Leaves a file that is up to date untouched. */
bool stamp_update(Arena *arena, const char *path, StringList settings, const Options *options,
                  const Toolchain *toolchain, Error *error);

#endif
