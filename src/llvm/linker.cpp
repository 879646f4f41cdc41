#include "llvm/linker.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

static const char SPLIT_FLAG[] = "EnableSplitLTOUnit";

struct BridgeLinker : Linker {
    using Linker::Linker;
};

BridgeLinker *bridge_linker_create(LLVMModuleRef destination)
{
    return new BridgeLinker(*unwrap(destination));
}

void bridge_linker_destroy(BridgeLinker *linker)
{
    delete linker;
}

bool bridge_linker_add(BridgeLinker *linker, LLVMModuleRef source)
{
    return !linker->linkInModule(std::unique_ptr<Module>(unwrap(source)));
}

bool bridge_module_is_for_lto(LLVMModuleRef module)
{
    return unwrap(module)->getModuleFlag(SPLIT_FLAG) != nullptr;
}

void bridge_module_forget_lto_kind(LLVMModuleRef module)
{
    Constant *zero = ConstantInt::get(Type::getInt32Ty(unwrap(module)->getContext()), 0);
    if (bridge_module_is_for_lto(module))
        unwrap(module)->setModuleFlag(Module::Error, SPLIT_FLAG, ConstantAsMetadata::get(zero));
}
