#include "pipeline/global_list.h"

#include <llvm-c/Core.h>

GlobalList global_list_read(Arena *arena, LLVMModuleRef module, const char *name)
{
    GlobalList list = {0};
    LLVMValueRef global = LLVMGetNamedGlobal(module, name);
    LLVMValueRef array = global ? LLVMGetInitializer(global) : NULL;
    int count = array ? LLVMGetNumOperands(array) : 0;
    for (int i = 0; i < count; i++)
        VECTOR_PUSH(arena, &list, LLVMGetOperand(array, (unsigned)i));
    return list;
}

void global_list_write(LLVMModuleRef module, const char *name, GlobalList list)
{
    /* The length is part of the type, so the array cannot change in place. */
    LLVMValueRef old = LLVMGetNamedGlobal(module, name);
    if (old)
        LLVMDeleteGlobal(old);
    if (!list.count)
        return;
    LLVMValueRef array = LLVMConstArray2(LLVMTypeOf(list.items[0]), list.items, list.count);
    LLVMValueRef global = LLVMAddGlobal(module, LLVMTypeOf(array), name);
    LLVMSetInitializer(global, array);
    LLVMSetLinkage(global, LLVMAppendingLinkage);
    LLVMSetSection(global, "llvm.metadata");
}
