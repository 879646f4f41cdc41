/* Bridge: small facts about instructions that LLVM-C gives slowly or not at all. */
#ifndef TAILOR_LLVM_FACTS_H
#define TAILOR_LLVM_FACTS_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* Fails unless the value is a getelementptr, instruction or constant, with constant indices. */
bool bridge_constant_offset(LLVMModuleRef module, LLVMValueRef address, int64_t *offset_bytes);
/* For two instructions of one block, in amortized constant time. */
bool bridge_comes_before(LLVMValueRef a, LLVMValueRef b);
/* Both count from 0. */
unsigned bridge_argument_number(LLVMValueRef argument);
unsigned bridge_operand_number(LLVMUseRef use);
/* By an attribute of the call or of its callee. */
bool bridge_call_is_cold(LLVMValueRef call);
/* Whether the instruction is an intrinsic that only informs the optimizer or the debugger. */
bool bridge_is_annotation(LLVMValueRef instruction);
/* The value of a loop property such as llvm.loop.isvectorized on a latch's terminator, or 0. */
uint64_t bridge_loop_property(LLVMValueRef terminator, const char *name);

LLVM_C_EXTERN_C_END

#endif
