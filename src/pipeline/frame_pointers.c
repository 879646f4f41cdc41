/* Without a frame pointer, x86-64's unwind tables describe every push and pop, and -Oz loads small
 * constants with a push and a pop. With one, a function's entry is a few bytes however long the
 * function is. The tables shrink by about three times what the code grows: see docs/benchmarks.md.
 */
#include "pipeline/frame_pointers.h"

#include "pipeline/exclude.h"
#include "llvm/attributes.h"
#include "llvm/walk.h"

static const char ATTRIBUTE[] = "frame-pointer";

static bool omits_frame_pointer(LLVMValueRef function)
{
    LLVMAttributeRef choice = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                            ATTRIBUTE, sizeof ATTRIBUTE - 1);
    unsigned length = 0;
    const char *value = choice ? LLVMGetStringAttributeValue(choice, &length) : NULL;
    return !value || (length == strlen("none") && memcmp(value, "none", length) == 0);
}

/* Inline assembly, register variables and special conventions may all lay claim to %rbp. */
static bool may_need_rbp(LLVMValueRef function)
{
    if (LLVMGetFunctionCallConv(function) > LLVMColdCallConv)
        return true;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            const char *intrinsic = intrinsic_name(instruction);
            if (LLVMIsACallBrInst(instruction) || (intrinsic && strstr(intrinsic, "_register")))
                return true;
            if (is_call(instruction) &&
                (LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) ||
                 LLVMGetInstructionCallConv(instruction) > LLVMColdCallConv))
                return true;
        }
    }
    return false;
}

void frame_pointers_add(LLVMModuleRef module)
{
    if (strncmp(LLVMGetTarget(module), "x86_64", strlen("x86_64")) != 0)
        return;
    LLVMAttributeRef non_leaf =
        LLVMCreateStringAttribute(LLVMGetModuleContext(module), ATTRIBUTE, sizeof ATTRIBUTE - 1,
                                  "non-leaf", strlen("non-leaf"));
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && attribute_find(function, -1, "minsize") &&
            attribute_find(function, -1, "uwtable") && omits_frame_pointer(function) &&
            !exclude_is_marked(function) && !may_need_rbp(function))
            LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex, non_leaf);
}
