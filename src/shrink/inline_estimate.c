#include "shrink/inline_estimate.h"

#include "merge/guess.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

/* For x86-64. They only rank and filter, and serve other targets well enough for that. */
enum {
    CALL_BYTES = 5,
    ARGUMENT_BYTES = 3,
    /* The call site's entry in the exception table. */
    INVOKE_BYTES = 4,
    UNWIND_ENTRY_BYTES = 30,
    PROLOGUE_BYTES = 14,
    EXCEPTION_TABLE_BYTES = 16,
    TYPICAL_ERROR_BYTES = 16,
};

static int64_t call_bytes(LLVMValueRef call)
{
    const char *intrinsic = intrinsic_name(call);
    if (intrinsic && strncmp(intrinsic, "llvm.mem", strlen("llvm.mem")) != 0)
        return type_kind_of(call) == LLVMVoidTypeKind ? 0 : CALL_BYTES;
    int64_t bytes = CALL_BYTES + (LLVMIsAInvokeInst(call) ? INVOKE_BYTES : 0);
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        LLVMValueRef argument = LLVMGetOperand(call, i);
        bytes += LLVMIsAConstant(argument) ? guess_constant_bytes(argument) : ARGUMENT_BYTES;
    }
    return bytes;
}

static int64_t instruction_bytes(LLVMValueRef instruction)
{
    if (is_call(instruction))
        return call_bytes(instruction);
    if (LLVMIsACastInst(instruction))
        return 1;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAlloca:
    case LLVMExtractValue:
    case LLVMFreeze:
    case LLVMInsertValue:
    case LLVMRet:
    case LLVMUnreachable:
        return 0;
    case LLVMGetElementPtr:
        return 1;
    case LLVMBr:
        return LLVMIsConditional(instruction) ? 3 : 1;
    case LLVMPHI:
        return 2;
    case LLVMSwitch:
        return (int64_t)LLVMGetNumSuccessors(instruction) * 5;
    case LLVMResume:
        return 8;
    default:
        return 3;
    }
}

static int64_t body_bytes(LLVMValueRef function)
{
    int64_t bytes = 0;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            bytes += instruction_bytes(instruction);
    return bytes;
}

bool inline_estimate_is_leaf(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_call(instruction) && !intrinsic_name(instruction))
                return false;
    return true;
}

uint32_t inline_estimate_calls(LLVMValueRef function)
{
    uint32_t calls = 0;
    FOR_EACH_USE (use, function)
        calls += bridge_is_callee(use);
    return calls;
}

static int64_t overhead_bytes(LLVMValueRef function)
{
    bool has_pads = false;
    FOR_EACH_BLOCK (block, function)
        has_pads |= LLVMIsAInvokeInst(LLVMGetBasicBlockTerminator(block)) != NULL;
    bool unwinds =
        attribute_find(function, -1, "uwtable") || !attribute_find(function, -1, "nounwind");
    return (unwinds ? UNWIND_ENTRY_BYTES : 0) +
           (inline_estimate_is_leaf(function) ? 0 : PROLOGUE_BYTES) +
           (has_pads ? EXCEPTION_TABLE_BYTES : 0);
}

int64_t inline_estimate_excess(LLVMValueRef callee)
{
    return body_bytes(callee) - CALL_BYTES - (int64_t)LLVMCountParams(callee) * ARGUMENT_BYTES;
}

int64_t inline_estimate_saving(LLVMValueRef callee, uint32_t calls, bool frees_callee)
{
    return (frees_callee ? body_bytes(callee) + overhead_bytes(callee) : 0) -
           inline_estimate_excess(callee) * calls;
}

double inline_estimate_expected(int64_t saving)
{
    double error = TYPICAL_ERROR_BYTES;
    double distance = (double)(saving < 0 ? -saving : saving);
    return (double)MAX(saving, 0) + error * error / 2 / (error + distance);
}
