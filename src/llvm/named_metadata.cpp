#include "llvm/named_metadata.h"

#include <llvm/IR/Module.h>

void bridge_named_metadata_erase(LLVMModuleRef module, const char *name)
{
    if (llvm::NamedMDNode *node = llvm::unwrap(module)->getNamedMetadata(name))
        node->eraseFromParent();
}
