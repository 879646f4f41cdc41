/* Whether a function's code may move into a shared body at all. */
#ifndef TAILOR_MERGE_LEGALITY_H
#define TAILOR_MERGE_LEGALITY_H

#include "merge/reason.h"
#include "merge/rules.h"

/* Returns REASON_NONE for a definition that may be merged. */
Reason legality_check(Rules *rules, LLVMValueRef function);

/* Whether parts of the function may be shared while the rest of it stays. */
bool legality_allows_parts(Rules *rules, LLVMValueRef function);
/* For an instruction of such a function. */
bool legality_allows_sharing(Rules *rules, Arena *scratch, LLVMValueRef instruction);

#endif
