#include "pipeline/hold_back.h"

#include "llvm/attributes.h"
#include "llvm/ir.h"

/* Metadata changes no code, and follows a function whose signature LLVM rewrites. */
static const char MARK[] = "tailor.held";

static unsigned mark_kind(LLVMValueRef function)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(function)), MARK,
                                    sizeof MARK - 1);
}

void hold_back_mark(LLVMValueRef function)
{
    attribute_set(function, "noinline", true);
    LLVMGlobalSetMetadata(function, mark_kind(function),
                          LLVMMDNodeInContext2(LLVMGetTypeContext(LLVMTypeOf(function)), NULL, 0));
}

bool hold_back_is_marked(LLVMValueRef function)
{
    return bridge_function_metadata(function, mark_kind(function)) != NULL;
}

bool hold_back_is_barred(LLVMValueRef function)
{
    return attribute_find(function, -1, "noinline") && !hold_back_is_marked(function);
}

void hold_back_bar(LLVMValueRef function)
{
    attribute_set(function, "noinline", true);
    LLVMGlobalEraseMetadata(function, mark_kind(function));
}
