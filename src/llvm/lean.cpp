/* A plugin can skip a pass but cannot change its options. So GVN is skipped, and made up for at the
 * next extension point, which follows closely in every standard pipeline. */
#include "llvm/lean.h"

#include "llvm/lean.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Transforms/Scalar/GVN.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>

#include <memory>
#include <utility>

using namespace llvm;

namespace
{

constexpr StringLiteral NO_PRE = "tailor.no_pre";
constexpr StringLiteral NO_INDVARS = "tailor.no_indvars";

struct Debt {
    const Function *of_gvn = nullptr;
};

struct LeanGvnPass : PassInfoMixin<LeanGvnPass> {
    std::shared_ptr<Debt> debt;

    explicit LeanGvnPass(std::shared_ptr<Debt> shared) : debt(std::move(shared))
    {
    }

    PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) const
    {
        if (std::exchange(debt->of_gvn, nullptr) != &function)
            return PreservedAnalyses::all();
        return GVNPass(GVNOptions().setPRE(false).setLoadPRE(false)).run(function, analyses);
    }
};

const Function *marked_owner(const Any &unit, StringRef mark)
{
    const Function *owner = nullptr;
    if (const auto *const *function = any_cast<const Function *>(&unit))
        owner = *function;
    else if (const auto *const *loop = any_cast<const Loop *>(&unit))
        owner = (*loop)->getHeader()->getParent();
    return owner != nullptr && owner->getMetadata(mark) != nullptr ? owner : nullptr;
}

} // namespace

void bridge_leave_out(LLVMValueRef function, BridgeOptionalPass pass)
{
    auto *marked = unwrap<Function>(function);
    marked->setMetadata(pass == BRIDGE_PASS_PRE ? NO_PRE : NO_INDVARS,
                        MDNode::get(marked->getContext(), {}));
}

void tailor::register_lean_passes(PassBuilder &builder)
{
    PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks();
    if (callbacks == nullptr)
        return;
    auto debt = std::make_shared<Debt>();
    callbacks->registerShouldRunOptionalPassCallback([debt](StringRef pass, const Any &unit) {
        if (pass == GVNPass::name()) {
            debt->of_gvn = marked_owner(unit, NO_PRE);
            return debt->of_gvn == nullptr;
        }
        return pass != IndVarSimplifyPass::name() || marked_owner(unit, NO_INDVARS) == nullptr;
    });
    builder.registerPeepholeEPCallback([debt](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(LeanGvnPass(debt));
    });
}
