#include "llvm/linker.h"

#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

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
