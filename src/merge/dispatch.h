/* The code that tells members apart: tests of the identifier, and constants derived from it. */
#ifndef TAILOR_MERGE_DISPATCH_H
#define TAILOR_MERGE_DISPATCH_H

#include "merge/plan.h"

typedef struct {
    const Plan *plan;
    LLVMBuilderRef builder;
    LLVMValueRef function;
    LLVMValueRef identifier; /* NULL if the plan has none */
    LLVMValueRef table;      /* NULL if it needs none */
    LLVMValueRef table_row;
    uint64_t *field_offsets; /* for each column in the table */
    uint8_t *sides;          /* for each member; scratch */
} Dispatcher;

/* Appends the table to the module, and finds the running member's row in it. The builder must be
 * in the function's entry block. */
Dispatcher dispatch_begin(const Plan *plan, LLVMBuilderRef builder, LLVMValueRef function);
LLVMValueRef dispatch_column(const Dispatcher *dispatcher, uint32_t column);
/* Gives the members of choices[i] values[i]. */
LLVMValueRef dispatch_select(const Dispatcher *dispatcher, const Choice *choices,
                             const LLVMValueRef *values, size_t count);
/* Ends the builder's block by sending the members of each arm to its block. */
void dispatch_branch(const Dispatcher *dispatcher, const Fork *fork,
                     const LLVMBasicBlockRef *blocks);

#endif
