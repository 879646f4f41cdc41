/* Whether the user is told of a link that held no bitcode. */
#ifndef TAILOR_CC_IDLE_H
#define TAILOR_CC_IDLE_H

#include "cc/invocation.h"
#include "cc/plan.h"

extern const char IDLE_REASON[];

/* True if the command asks for an optimized program, and might yet bring no bitcode. */
bool idle_is_worth_saying(const Invocation *invocation, const Plan *plan);

#endif
