#include "pipeline/wasm_exceptions.h"

#include "llvm/walk.h"

static bool has_handler(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        if (LLVMIsAInvokeInst(LLVMGetBasicBlockTerminator(block)))
            return true;
    return false;
}

bool wasm_exceptions_check(LLVMModuleRef module, const CodeGenerator *generator, Error *error)
{
    LLVMValueRef personality = LLVMGetNamedFunction(module, "__gxx_wasm_personality_v0");
    if (!personality ||
        (generator->was_given("wasm-enable-eh") && generator->was_given("exception-model")))
        return true;
    FOR_EACH_USE (use, personality) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAFunction(user) && has_handler(user))
            return error_set(error,
                             "%s handles WebAssembly exceptions, which this link would drop; add "
                             "-fwasm-exceptions to the link line",
                             name_of(user));
    }
    return true;
}
