/* Whether a function's code may move into a shared body at all. */
#ifndef TAILOR_MERGE_LEGALITY_H
#define TAILOR_MERGE_LEGALITY_H

#include "merge/reason.h"
#include "merge/rules.h"

/* Returns REASON_NONE for a definition that may be merged. */
Reason legality_check(Rules *rules, LLVMValueRef function);

#endif
