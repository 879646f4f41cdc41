/* Which calls the code generator may turn into jumps, and whether a program may depend on that. */
#ifndef TAILOR_SHRINK_BACKEND_TAIL_CALLS_H
#define TAILOR_SHRINK_BACKEND_TAIL_CALLS_H

#include "cost/call_graph.h"
#include "llvm/walk.h"

/* Both err towards yes. */
bool backend_may_become_jump(LLVMValueRef instruction);
/* The graph of such jumps, with a last node for all unknown code. A function that is recursive in
 * it may run without end and without using stack. */
CallGraph backend_find_jumps(Arena *arena, LLVMModuleRef module);
/* Whether it makes a call that is sure to stay one. */
bool backend_needs_frame(LLVMValueRef function);

#endif
