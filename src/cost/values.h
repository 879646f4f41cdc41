/* What a function's integers and pointers are made of, whether they live in registers or, as in
 * unoptimized code, on the stack. The answers feed estimates: they are likely, not proven. */
#ifndef TAILOR_COST_VALUES_H
#define TAILOR_COST_VALUES_H

#include "cost/body.h"
#include "cost/tree.h"
#include "llvm/walk.h"

/* base + offset */
typedef struct {
    LLVMValueRef base; /* NULL for a constant */
    /* If this is a loop, `base` is a phi or a stack slot, and stands for what that holds when the
     * loop's header begins. Else NO_INDEX. */
    uint32_t loop;
    double offset;
    bool is_pointee; /* `base` is a parameter, and stands for what it points to on entry */
} Sum;

typedef struct {
    LLVMValueRef store;
    uint32_t node;
} SlotStore;

typedef struct {
    SlotStore *items;
    size_t count;
    size_t capacity;
    bool is_followed;
} SlotStores;

/* Set the first two members and zero the rest, which is filled in when first needed. */
typedef struct {
    Arena *arena;
    const Body *body;
    TreeNode *dominators;
    uint32_t *positions; /* of each node in the graph's order */
    Map slot_index;
    VECTOR(SlotStores) slots; /* empty for a slot that is not followed */
} Values;

/* Looks through casts, added constants and stack slots, for a bounded number of steps. */
Sum values_sum(Values *values, LLVMValueRef value);
/* What a slot holds just before the instruction. */
Sum values_pointee(Values *values, LLVMValueRef slot, LLVMValueRef instruction);
/* What a loop's variable is given along an edge to the loop's header. */
Sum values_incoming(Values *values, Sum variable, uint32_t from);
const TreeNode *values_dominators(Values *values);

static inline LLVMOpcode sum_opcode(Sum sum)
{
    return sum.base ? LLVMGetInstructionOpcode(sum.base) : 0;
}

/* A number that is known in a share of the cases, and its mean in those. */
typedef struct {
    double mean;
    double share;
} Amount;

/* `parameters` has an amount for each of the function's. */
Amount values_amount(Values *values, const Amount *parameters, Sum sum);

#endif
