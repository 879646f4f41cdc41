#include "llvm/inline.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

bool bridge_may_inline(LLVMTargetMachineRef machine, LLVMValueRef call)
{
    CallBase &site = *unwrap<CallBase>(call);
    Function *callee = site.getCalledFunction();
    if (callee == nullptr || callee->getCallingConv() != site.getCallingConv() ||
        site.isMustTailCall() || site.hasOperandBundles() ||
        callee->getSection() != site.getCaller()->getSection())
        return false;
    const auto *target = reinterpret_cast<TargetMachine *>(machine);
    TargetTransformInfo model = target->getTargetTransformInfo(*callee);
    const TargetLibraryInfoImpl library(target->getTargetTriple());
    const TargetLibraryInfo of_callee(library, callee);
    const TargetLibraryInfo of_caller(library, site.getCaller());
    const std::optional<InlineResult> decision = getAttributeBasedInliningDecision(
        site, callee, model, [&](Function &function) -> const TargetLibraryInfo & {
            return &function == callee ? of_callee : of_caller;
        });
    return decision.value_or(isInlineViable(*callee)).isSuccess();
}

bool bridge_inline_call(LLVMValueRef call)
{
    InlineFunctionInfo information;
    information.UpdateProfile = false;
    return InlineFunction(*unwrap<CallBase>(call), information, true).isSuccess();
}
