#include "llvm/facts.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

bool bridge_constant_offset(LLVMModuleRef module, LLVMValueRef address, int64_t *offset_bytes)
{
    const auto *gep = dyn_cast<GEPOperator>(unwrap(address));
    if (!gep || !gep->getType()->isPointerTy())
        return false;
    const DataLayout &layout = unwrap(module)->getDataLayout();
    APInt offset(layout.getIndexTypeSizeInBits(gep->getType()), 0);
    if (!gep->accumulateConstantOffset(layout, offset) || !offset.isSignedIntN(64))
        return false;
    *offset_bytes = offset.getSExtValue();
    return true;
}

bool bridge_comes_before(LLVMValueRef a, LLVMValueRef b)
{
    return unwrap<Instruction>(a)->comesBefore(unwrap<Instruction>(b));
}

unsigned bridge_argument_number(LLVMValueRef argument)
{
    return unwrap<Argument>(argument)->getArgNo();
}

unsigned bridge_operand_number(LLVMUseRef use)
{
    return unwrap(use)->getOperandNo();
}

bool bridge_call_is_cold(LLVMValueRef call)
{
    return unwrap<CallBase>(call)->hasFnAttr(Attribute::Cold);
}

bool bridge_is_annotation(LLVMValueRef instruction)
{
    const auto *intrinsic = dyn_cast<IntrinsicInst>(unwrap(instruction));
    return intrinsic &&
           (intrinsic->isAssumeLikeIntrinsic() || intrinsic->getIntrinsicID() == Intrinsic::expect);
}

uint64_t bridge_loop_property(LLVMValueRef terminator, const char *name)
{
    const MDNode *loop = unwrap<Instruction>(terminator)->getMetadata(LLVMContext::MD_loop);
    if (!loop)
        return 0;
    for (const MDOperand &operand : loop->operands()) {
        const auto *property = dyn_cast_or_null<MDNode>(operand.get());
        if (!property || property->getNumOperands() != 2 || !property->getOperand(0).get() ||
            !property->getOperand(0).equalsStr(name))
            continue;
        const auto *value = mdconst::dyn_extract_or_null<ConstantInt>(property->getOperand(1));
        return value ? value->getLimitedValue() : 0;
    }
    return 0;
}
