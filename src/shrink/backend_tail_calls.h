/* Which calls the code generator may turn into jumps, and whether a program may depend on that. */
#ifndef TAILOR_SHRINK_BACKEND_TAIL_CALLS_H
#define TAILOR_SHRINK_BACKEND_TAIL_CALLS_H

#include "llvm/walk.h"

/* Both err towards yes. */
bool backend_may_become_jump(LLVMValueRef instruction);
/* Whether such jumps can lead from the function back to it, without end and without using stack. */
bool backend_may_jump_in_circles(LLVMValueRef function);
/* Whether it makes a call that is sure to stay one. */
bool backend_needs_frame(LLVMValueRef function);

#endif
