#include "llvm/conditions.h"

#include <llvm/IR/InstrTypes.h>

using namespace llvm;

void bridge_set_predicate(LLVMValueRef comparison, unsigned predicate)
{
    unwrap<CmpInst>(comparison)->setPredicate(static_cast<CmpInst::Predicate>(predicate));
}

void bridge_swap_weights(LLVMValueRef instruction)
{
    unwrap<Instruction>(instruction)->swapProfMetadata();
}
