/* Keeps ccache from serving an object that another plugin, clang or setting made.
 *
 * ccache knows only the wrapper's file and arguments, and what its run with -E prints. So that run
 * includes a header, which prints a digest of the rest and makes ccache repeat the run each time.
 */
#ifndef TAILOR_CC_CCACHE_H
#define TAILOR_CC_CCACHE_H

#include "cc/invocation.h"
#include "pipeline/options.h"
#include "support/toolchain.h"

/* Adds arguments if this is ccache's run of the preprocessor. */
bool ccache_add_key(Invocation *invocation, Arena *arena, const Options *options,
                    const Toolchain *toolchain, Error *error);

#endif
