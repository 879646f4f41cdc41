/* Intersecting promises: code that stands for several members may assume only what all of them
 * assumed. Each function returns whether it changed `kept`.
 */
#ifndef TAILOR_MERGE_WEAKEN_H
#define TAILOR_MERGE_WEAKEN_H

#include "merge/rules.h"

/* For two functions, or two calls, whose settings are equal. */
bool weaken_attributes(const Rules *rules, LLVMValueRef kept, LLVMValueRef other);
/* For two instructions of one shape, two phis or two allocas. Also drops the metadata that is
 * never carried over, so an instruction that stands alone is weakened against itself. */
bool weaken_instruction(Rules *rules, LLVMValueRef kept, LLVMValueRef other);

#endif
