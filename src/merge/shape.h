/* Shapes: what two instructions must have in common for one to stand for both.
 *
 * A shape holds everything but the free operands, which can be chosen at run time, and the
 * promises, which weaken.c intersects.
 */
#ifndef TAILOR_MERGE_SHAPE_H
#define TAILOR_MERGE_SHAPE_H

#include "merge/key.h"
#include "merge/rules.h"

typedef enum {
    STEP_LABEL, /* the start of a block, with its phis and landing pad */
    STEP_PLAIN,
    STEP_ADDRESS,   /* a GEP as (base, offset) or (base, offset, index, stride) */
    STEP_SELF_CALL, /* the callee is not among its operands */
} StepKind;

typedef struct {
    LLVMValueRef value;
    uint32_t position; /* among the instruction's operands; meaningless for an address */
} FreeOperand;

typedef struct {
    const Rules *rules;
    Key *key;
    LLVMValueRef self;     /* the function, if calls to it are sure to reach this body */
    bool keeps_tail_calls; /* `tail` becomes part of the shape */
    bool divides_in_hardware;
    /* For copying instructions as they are: an address keeps its form, and an invoke counts as a
     * call. */
    bool is_for_copies;
    VECTOR(FreeOperand) operands; /* of the last instruction; lives in the key's arena */
} Shaper;

/* Adds the shape to the key and lists the free operands. Not for phis, allocas or landing pads. */
StepKind shape_of_instruction(Shaper *shaper, LLVMValueRef instruction);
/* The same with `is_for_copies`, where a direct call also stays direct. */
void shape_of_copy(Shaper *shaper, LLVMValueRef instruction);
/* `pad` is the block's landing pad, or NULL. */
void shape_of_label(Key *key, LLVMValueRef pad);
/* The attributes of a function or call that must be equal, from `first` to `last` index. */
void shape_add_settings(const Rules *rules, Key *key, LLVMValueRef owner, int first, int last);

#endif
