#include "cost/essential.h"

#include "llvm/facts.h"
#include "llvm/walk.h"

/* Against one arithmetic operation, as fitted on the `fit` programs of bench/cost.py. Optimization
 * adds and removes many comparisons, and few accesses to elements and fields. */
static const double TEST = 0.25;
static const double ELEMENT_ACCESS = 2;
static const double OTHER_ACCESS = 1;
static const double INTRINSIC = 2;
static const double OUTSIDE_INSTRUCTION = 0.6;

static double lanes_of(LLVMValueRef value)
{
    return is_vector(value) ? LLVMGetVectorSize(LLVMTypeOf(value)) : 1;
}

/* A local variable, or one passed by reference, may live in a register in another build. */
static double access_weight(LLVMValueRef address)
{
    if (LLVMIsAGetElementPtrInst(address))
        return ELEMENT_ACCESS;
    return LLVMIsAAllocaInst(address) || LLVMIsAArgument(address) ? 0 : OTHER_ACCESS;
}

double essential_operations(LLVMValueRef instruction, LLVMOpcode opcode, double outside)
{
    switch (opcode) {
    case LLVMCall:
    case LLVMInvoke:
        if (intrinsic_name(instruction) && !bridge_is_annotation(instruction))
            return OUTSIDE_INSTRUCTION * outside + INTRINSIC * lanes_of(instruction);
        return OUTSIDE_INSTRUCTION * outside;
    case LLVMLoad:
        return access_weight(LLVMGetOperand(instruction, 0)) * lanes_of(instruction);
    case LLVMStore:
        return access_weight(LLVMGetOperand(instruction, 1)) *
               lanes_of(LLVMGetOperand(instruction, 0));
    case LLVMICmp:
    case LLVMFCmp:
        return TEST * lanes_of(instruction);
    case LLVMSwitch:
        return 2 * TEST;
    default:
        return LLVMIsABinaryOperator(instruction) ? lanes_of(instruction) : 0;
    }
}
