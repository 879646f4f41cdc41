/* A shared body's parameters, results and attributes. */
#ifndef TAILOR_MERGE_SIGNATURE_H
#define TAILOR_MERGE_SIGNATURE_H

#include "merge/plan.h"

/* Gives each member's arguments and result a place. Members of one type get the same places. */
void signature_place(Plan *plan);
/* Appends the function, internal and without a name or body. Requires delivered constants. */
LLVMValueRef signature_declare(const Plan *plan, const Rules *rules);
/* Between the type of a place and that of a value in it, either way. */
LLVMValueRef signature_convert(LLVMBuilderRef builder, LLVMValueRef value, LLVMTypeRef type);
LLVMTypeRef signature_identifier_type(const Plan *plan);

#endif
