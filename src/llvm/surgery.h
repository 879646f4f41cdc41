/* Bridge: moving code within and between functions. */
#ifndef TAILOR_LLVM_SURGERY_H
#define TAILOR_LLVM_SURGERY_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* Whether it is a GEP that adds a constant to one pointer. */
bool bridge_is_constant_offset(LLVMValueRef value);
/* Looks through such GEPs. Any other value is its own root, at offset 0. */
LLVMValueRef bridge_strip_offset(LLVMValueRef value, int64_t *offset);
/* The reverse, without any promise about bounds. */
LLVMValueRef bridge_build_offset(LLVMBuilderRef builder, LLVMValueRef root, int64_t offset);

/* Stores the reachable blocks and returns how many there are. */
size_t bridge_reverse_postorder(LLVMValueRef function, LLVMBasicBlockRef *blocks);
bool bridge_may_unwind(LLVMValueRef instruction);
/* A call that does what the invoke does, in no block yet. */
LLVMValueRef bridge_call_like(LLVMValueRef invoke);
/* For an instruction that is about to go: moves what it tells a debugger about variables to
 * `before`, with their values unknown. */
void bridge_retire_variables(LLVMValueRef instruction, LLVMValueRef before);

/* NULL unless all edges to the block come from one. */
LLVMBasicBlockRef bridge_unique_predecessor(LLVMBasicBlockRef block);
LLVMValueRef bridge_incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from);
/* In both, a phi uses its value at the end of the block that it comes from. */
bool bridge_is_used_beyond(LLVMValueRef value, LLVMBasicBlockRef block);
void bridge_replace_uses_beyond(LLVMValueRef value, LLVMValueRef with, LLVMBasicBlockRef block);
/* For a block without predecessors. Its successors keep their phis. */
void bridge_delete_block(LLVMBasicBlockRef block);
/* Sends the invokes of one pad, which has no phis, to another, and deletes it. */
void bridge_replace_pad(LLVMBasicBlockRef pad, LLVMBasicBlockRef with);
/* Removes trivial phis, empty blocks and needless jumps, and duplicates nothing. */
void bridge_straighten(LLVMValueRef function);
/* Deletes unreachable blocks and unused addresses. Returns false if the function is invalid then,
 * or if what remains needed a value that is gone. */
bool bridge_sweep(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
