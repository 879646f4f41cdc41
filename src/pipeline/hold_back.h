/* Functions that LLVM's inliner must leave alone, but that Tailor's may take once it has measured.
 */
#ifndef TAILOR_PIPELINE_HOLD_BACK_H
#define TAILOR_PIPELINE_HOLD_BACK_H

#include <llvm-c/Types.h>
#include <stdbool.h>

/* Makes the function `noinline`, and notes that its author did not. */
void hold_back_mark(LLVMValueRef function);
bool hold_back_is_marked(LLVMValueRef function);
/* Whether it is `noinline` for Tailor too. */
bool hold_back_is_barred(LLVMValueRef function);
void hold_back_bar(LLVMValueRef function);

#endif
