#include "llvm/thin.h"

#include <llvm-c/Core.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/IRMover.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/Error.h>

using namespace llvm;

struct BridgeMover : IRMover {
    using IRMover::IRMover;
};

BridgeMover *bridge_mover_create(LLVMModuleRef destination)
{
    return new BridgeMover(*unwrap(destination));
}

void bridge_mover_destroy(BridgeMover *mover)
{
    delete mover;
}

static bool is_needed(const GlobalValue &global, const Module &destination)
{
    if (global.isDeclaration())
        return false;
    const GlobalValue *present = destination.getNamedValue(global.getName());
    if (global.hasLocalLinkage() || global.hasAppendingLinkage() || present == nullptr ||
        present->hasLocalLinkage())
        return true;
    return global.hasAvailableExternallyLinkage() ? present->isDeclaration()
                                                  : present->isDeclarationForLinker();
}

char *bridge_mover_add(BridgeMover *mover, LLVMModuleRef source)
{
    std::unique_ptr<Module> module(unwrap(source));
    std::vector<GlobalValue *> needed;
    for (GlobalValue &global : module->global_values())
        if (is_needed(global, mover->getModule()))
            needed.push_back(&global);
    Error failure = mover->move(std::move(module), needed, nullptr, /*IsPerformingImport=*/false);
    return failure ? LLVMCreateMessage(toString(std::move(failure)).c_str()) : nullptr;
}

char *bridge_module_compatibility(LLVMModuleRef module)
{
    SmallVector<Module::ModuleFlagEntry, 8> flags;
    unwrap(module)->getModuleFlagsMetadata(flags);
    std::string text = LLVMGetTarget(module) + unwrap(module)->getDataLayoutStr();
    raw_string_ostream stream(text);
    for (const Module::ModuleFlagEntry &flag : flags) {
        if (flag.Behavior != Module::Error && flag.Behavior != Module::Override)
            continue;
        stream << flag.Key->getString();
        if (!isa<MDNode>(flag.Val))
            flag.Val->print(stream);
    }
    return LLVMCreateMessage(text.c_str());
}

bool bridge_module_is_split(LLVMModuleRef module)
{
    const auto *flag =
        mdconst::extract_or_null<ConstantInt>(unwrap(module)->getModuleFlag("EnableSplitLTOUnit"));
    return flag != nullptr && !flag->isZero();
}

void bridge_share_debug_types(LLVMContextRef context)
{
    unwrap(context)->enableDebugTypeODRUniquing();
}

void bridge_prune_cache(const char *folder, const char *policy)
{
    Expected<CachePruningPolicy> parsed = parseCachePruningPolicy(policy);
    if (parsed)
        pruneCache(folder, *parsed);
    else
        consumeError(parsed.takeError());
}
