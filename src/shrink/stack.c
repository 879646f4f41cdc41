#include "shrink/stack.h"

#include "llvm/ir.h"
#include "llvm/walk.h"

enum {
    /* Recursion multiplies a frame's growth, so it gets only a part of the limit. */
    RECURSIVE_LIMIT_DIVISOR = 8,
};

static const char KIND[] = "tailor.stack";

static LLVMContextRef context_of(LLVMValueRef function)
{
    return LLVMGetTypeContext(LLVMTypeOf(function));
}

static unsigned kind_of(LLVMValueRef function)
{
    return LLVMGetMDKindIDInContext(context_of(function), KIND, sizeof KIND - 1);
}

int64_t stack_limit(const Options *options, bool is_recursive)
{
    uint32_t limit = options->max_frame_growth;
    return is_recursive && limit != OPTION_UNLIMITED ? limit / RECURSIVE_LIMIT_DIVISOR : limit;
}

int64_t stack_added(LLVMValueRef function)
{
    LLVMValueRef node = bridge_function_metadata(function, kind_of(function));
    LLVMValueRef bytes =
        node && LLVMGetMDNodeNumOperands(node) == 1 ? LLVMGetOperand(node, 0) : NULL;
    return bytes && LLVMIsAConstantInt(bytes) ? LLVMConstIntGetSExtValue(bytes) : 0;
}

void stack_note(LLVMValueRef function, int64_t bytes)
{
    if (bytes <= stack_added(function))
        return;
    LLVMContextRef context = context_of(function);
    LLVMMetadataRef number =
        LLVMValueAsMetadata(LLVMConstInt(LLVMInt64TypeInContext(context), (uint64_t)bytes, true));
    LLVMGlobalSetMetadata(function, kind_of(function), LLVMMDNodeInContext2(context, &number, 1));
}

void stack_forget(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        LLVMGlobalEraseMetadata(function, kind_of(function));
}

bool stack_may_grow(const Options *options, LLVMValueRef function, bool is_recursive, int64_t bytes)
{
    return bytes <= 0 || stack_added(function) + bytes <= stack_limit(options, is_recursive);
}
