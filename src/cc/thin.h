/* The wrapper's part in ThinLTO: links that go through tailor-ld, and distributed jobs. */
#ifndef TAILOR_CC_THIN_H
#define TAILOR_CC_THIN_H

#include "cc/launch.h"
#include "cc/plan.h"

/* Has tailor-ld run `lld`, if the link asks for ThinLTO. `linker_words` are expanded. */
void thin_plan_link(Plan *plan, Arena *arena, const Invocation *invocation,
                    const Toolchain *toolchain, StringList linker_words, const char *lld);
/* For a compile with -fthinlto-index. */
void thin_plan_job(Plan *plan, Arena *arena, const Invocation *invocation,
                   const Toolchain *toolchain);
/* Finds the job for the plugin, and takes the index off the command. An index of LLVM's own takes a
 * run of clang first; if that fails, `status` is not 0. */
bool thin_prepare_job(Arena *arena, const Invocation *invocation, Launch *launch, Handoff *handoff,
                      int *status, Error *error);

#endif
