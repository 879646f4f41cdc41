/* Without a frame pointer, x86-64's unwind tables describe every push and pop, and -Oz loads small
 * constants with a push and a pop. With one, a function's entry is a few bytes however long the
 * function is. The tables shrink by about three times what the code grows.
 */
#include "pipeline/frame_pointers.h"

#include "pipeline/exclude.h"
#include "llvm/attributes.h"
#include "llvm/walk.h"

static const char ATTRIBUTE[] = "frame-pointer";
static const char *const VALUES[] = {[FRAME_POINTER_NONE] = "none",
                                     [FRAME_POINTER_NON_LEAF] = "non-leaf",
                                     [FRAME_POINTER_ALWAYS] = "all"};

FramePointer frame_pointer_of(LLVMValueRef function)
{
    LLVMAttributeRef choice = attribute_find_string(function, ATTRIBUTE);
    if (!choice)
        return FRAME_POINTER_NONE;
    unsigned length = 0;
    const char *value = LLVMGetStringAttributeValue(choice, &length);
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        if (length == strlen(VALUES[i]) && memcmp(value, VALUES[i], length) == 0)
            return (FramePointer)i;
    return FRAME_POINTER_OTHER;
}

void frame_pointer_set(LLVMValueRef function, FramePointer choice)
{
    LLVMAttributeRef attribute = attribute_create_string(LLVMGetTypeContext(LLVMTypeOf(function)),
                                                         ATTRIBUTE, VALUES[choice]);
    if (choice == FRAME_POINTER_NONE)
        attribute_remove(function, -1, attribute);
    else
        attribute_add(function, -1, attribute);
}

/* Inline assembly, register variables and special conventions may all lay claim to %rbp. */
bool frame_pointer_may_conflict(LLVMValueRef function)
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

bool frame_pointers_add(LLVMModuleRef module)
{
    if (!is_for_x86_64(module))
        return false;
    bool all_are_ours = true;
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        FramePointer given = frame_pointer_of(function);
        all_are_ours &= given != FRAME_POINTER_NON_LEAF;
        if (given == FRAME_POINTER_NONE && attribute_find(function, -1, "minsize") &&
            attribute_find(function, -1, "uwtable") && !exclude_is_marked(function) &&
            !frame_pointer_may_conflict(function))
            frame_pointer_set(function, FRAME_POINTER_NON_LEAF);
    }
    return all_are_ours;
}
