/* What a link for WebAssembly needs besides the flags of any other. */
#ifndef TAILOR_CC_WASM_LINK_H
#define TAILOR_CC_WASM_LINK_H

#include "cc/plan.h"
#include "pipeline/options.h"

/* Offers the profile runtime, passes on options, and sets the environment so that wasm-ld loads the
 * plugin. Does nothing for another target or action. */
bool wasm_link_prepare(Plan *plan, Arena *arena, const Invocation *invocation,
                       const Options *options, const Toolchain *toolchain, Error *error);

#endif
