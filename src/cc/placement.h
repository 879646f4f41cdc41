/* Warns of code that a linker script can no longer place, because it has become bitcode. */
#ifndef TAILOR_CC_PLACEMENT_H
#define TAILOR_CC_PLACEMENT_H

#include "cc/invocation.h"
#include "cc/plan.h"

/* Returns a warning for each file that a script places by name. Only the plugin knows the
 * functions, so the plan gets the sections to look for. */
StringList placement_check(Plan *plan, Arena *arena, const Invocation *invocation,
                           const Toolchain *toolchain);

#endif
