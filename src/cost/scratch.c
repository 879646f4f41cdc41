#include "cost/scratch.h"

#include "llvm/ir.h"

#include <stddef.h>

Scratch scratch_begin(LLVMModuleRef module)
{
    return (Scratch){module, LLVMGetLastFunction(module), LLVMGetLastGlobal(module)};
}

void scratch_discard(const Scratch *scratch)
{
    LLVMModuleRef module = scratch->module;
    /* They refer to each other, so all are emptied before any is deleted. */
    for (LLVMValueRef at = LLVMGetLastFunction(module); at != scratch->last_function;
         at = LLVMGetPreviousFunction(at))
        bridge_function_clear(at);
    for (LLVMValueRef at = LLVMGetLastGlobal(module); at != scratch->last_variable;
         at = LLVMGetPreviousGlobal(at))
        LLVMSetInitializer(at, NULL);
    while (LLVMGetLastGlobal(module) != scratch->last_variable)
        LLVMDeleteGlobal(LLVMGetLastGlobal(module));
    while (LLVMGetLastFunction(module) != scratch->last_function)
        LLVMDeleteFunction(LLVMGetLastFunction(module));
}
