/* Source locations for a shared body and the calls that lead to it. None of them lies.
 *
 * Code of one member alone appears as that member, inlined into the shared function. Shared code
 * has a line only if it is the same line in every member, as in a template, and otherwise line 0.
 */
#ifndef TAILOR_MERGE_LOCATIONS_H
#define TAILOR_MERGE_LOCATIONS_H

#include "merge/plan.h"

/* Gives the shared function a subprogram if any member has one. `suffix` follows its name. */
void locations_add_subprogram(const Plan *plan, LLVMValueRef shared, const char *suffix);
/* Both return NULL for a function without a subprogram. */
LLVMMetadataRef locations_of_row(const Row *row, LLVMValueRef shared);
LLVMMetadataRef locations_unknown(LLVMValueRef function);
/* The verifier wants a location on each call between functions that have subprograms. */
void locations_complete_call(LLVMValueRef call);

#endif
