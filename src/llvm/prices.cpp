#include "llvm/prices.h"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{

TargetTransformInfo::TargetCostKind cost_kind(BridgePriceKind kind)
{
    switch (kind) {
    case BRIDGE_PRICE_LATENCY:
        return TargetTransformInfo::TCK_Latency;
    case BRIDGE_PRICE_THROUGHPUT:
        return TargetTransformInfo::TCK_RecipThroughput;
    case BRIDGE_PRICE_CODE_SIZE:
        break;
    }
    return TargetTransformInfo::TCK_CodeSize;
}

} // namespace

struct BridgePrices {
    TargetTransformInfo model;
};

BridgePrices *bridge_prices_create(LLVMTargetMachineRef machine, LLVMValueRef function)
{
    const Function &priced = *unwrap<Function>(function);
    if (!machine)
        return new BridgePrices{TargetTransformInfo(priced.getParent()->getDataLayout())};
    return new BridgePrices{
        reinterpret_cast<TargetMachine *>(machine)->getTargetTransformInfo(priced)};
}

void bridge_prices_destroy(BridgePrices *prices)
{
    delete prices;
}

double bridge_price(const BridgePrices *prices, LLVMValueRef instruction, BridgePriceKind kind)
{
    const InstructionCost cost =
        prices->model.getInstructionCost(unwrap<Instruction>(instruction), cost_kind(kind));
    if (!cost.isValid() || cost < 0)
        return 0;
#if LLVM_VERSION_MAJOR >= 22
    return static_cast<double>(cost.getValue());
#else
    return static_cast<double>(cost.getValue().value_or(0));
#endif
}
