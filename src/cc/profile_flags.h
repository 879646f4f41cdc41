/* What the wrapper does about -ftailor-generate, -ftailor-census and -ftailor-use. */
#ifndef TAILOR_CC_PROFILE_FLAGS_H
#define TAILOR_CC_PROFILE_FLAGS_H

#include "cc/invocation.h"
#include "cc/plan.h"
#include "pipeline/options.h"

/* Makes the paths of `generate` and `use` absolute: the link and the program may run elsewhere. */
bool profile_flags_anchor_paths(Arena *arena, StringList settings, Error *error);

/* Adds source lines to a compile step and the runtime to a link, and sets the plan's warning if the
 * flags cannot work. Fails if the profile is missing. */
bool profile_flags_plan(Plan *plan, Arena *arena, const Invocation *invocation,
                        const Options *options, const Toolchain *toolchain, Error *error);

#endif
