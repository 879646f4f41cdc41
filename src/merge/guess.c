#include "merge/guess.h"

int32_t guess_constant_bytes(LLVMValueRef constant)
{
    if (LLVMIsUndef(constant))
        return 0;
    if (LLVMIsNull(constant))
        return 2;
    if (type_kind_of(constant) != LLVMIntegerTypeKind || !LLVMIsAConstantInt(constant) ||
        LLVMGetIntTypeWidth(LLVMTypeOf(constant)) > 64)
        return 7;
    long long value = LLVMConstIntGetSExtValue(constant);
    if (value >= INT8_MIN && value <= INT8_MAX)
        return 3;
    return value >= INT32_MIN && value <= (long long)UINT32_MAX ? 5 : 10;
}

static int32_t call_bytes(const Step *step)
{
    int32_t bytes = LLVMIsAInvokeInst(step->instruction) ? 9 : 6;
    unsigned argument_count = LLVMGetNumArgOperands(step->instruction);
    for (uint32_t i = 0; i < step->operand_count; i++) {
        const Operand *operand = &step->operands[i];
        if (operand->position < argument_count)
            bytes += operand->constant ? guess_constant_bytes(operand->constant) : 3;
    }
    return bytes;
}

static int32_t immediate_bytes(const Step *step)
{
    int32_t bytes = 0;
    for (uint32_t i = 0; i < step->operand_count; i++)
        if (step->operands[i].constant)
            bytes += MAX(guess_constant_bytes(step->operands[i].constant) - 2, 0);
    return bytes;
}

int32_t guess_step_bytes(const Step *step)
{
    if (step->kind == STEP_LABEL)
        return (step->instruction ? 4 : 0) + (int32_t)step->phi_count * 2;
    if (step->kind == STEP_ADDRESS)
        return immediate_bytes(step);
    if (is_call(step->instruction))
        return call_bytes(step);
    if (LLVMIsACastInst(step->instruction))
        return 1;
    switch (LLVMGetInstructionOpcode(step->instruction)) {
    case LLVMUnreachable:
    case LLVMFreeze:
    case LLVMExtractValue:
    case LLVMInsertValue:
        return 0;
    case LLVMRet:
        return 2;
    case LLVMBr:
        return step->operand_count ? 3 : 1;
    case LLVMSwitch:
        return (int32_t)step->edge_count * 5;
    case LLVMResume:
        return 8;
    case LLVMSelect:
        return 4 + immediate_bytes(step);
    default:
        return 3 + immediate_bytes(step);
    }
}

int32_t guess_function_bytes(const Body *body)
{
    /* A leaf saves few registers; an exception table has a header of its own. */
    int32_t code = body->makes_calls ? 8 : 1;
    int32_t unwind = body->makes_calls ? 39 : 25;
    return code + (body->has_unwind_entry ? unwind : 0) + (body->personality ? 14 : 0);
}

int32_t guess_thunk_bytes(const Body *body)
{
    /* A jump, its unwind entry and its line in the unwind index. */
    return body->has_unwind_entry ? 34 : 6;
}

int64_t guess_body_bytes(const Body *body)
{
    int64_t bytes = guess_function_bytes(body);
    for (size_t i = 0; i < body->steps.count; i++)
        bytes += body->steps.items[i].bytes;
    return bytes;
}
