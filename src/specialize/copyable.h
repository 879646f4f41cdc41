/* Whether code may exist twice. */
#ifndef TAILOR_SPECIALIZE_COPYABLE_H
#define TAILOR_SPECIALIZE_COPYABLE_H

#include <llvm-c/Types.h>
#include <stdbool.h>

/* Whether the function's own code may be changed at all. */
bool copyable_may_change(LLVMValueRef function);
/* Whether a block may be copied within its function. */
bool copyable_block(LLVMBasicBlockRef block);
/* Whether a direct call to the function may go to a clone instead. */
bool copyable_function(LLVMValueRef function);

#endif
