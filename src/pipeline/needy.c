#include "pipeline/needy.h"

#include "llvm/attributes.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

static bool has_variable_argument(LLVMValueRef call)
{
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (!LLVMIsConstant(LLVMGetOperand(call, i)))
            return true;
    return false;
}

static Need need_of_call(LLVMValueRef call)
{
    const char *intrinsic = intrinsic_name(call);
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (intrinsic && (strstr(intrinsic, ".is.constant.") || strstr(intrinsic, ".objectsize.")))
        return NEED_TO_CHECK;
    /* An operand may have to be an immediate. */
    if (LLVMIsAInlineAsm(callee))
        return has_variable_argument(call) ? NEED_TO_LINK : NEED_TO_CHECK;
    bool is_forbidden =
        LLVMIsAFunction(callee) && (attribute_find_string(callee, "dontcall-error") ||
                                    attribute_find_string(callee, "dontcall-warn"));
    return is_forbidden ? NEED_TO_LINK : NEED_NOTHING;
}

Need needy_level(const Map *needs, LLVMValueRef function)
{
    uint32_t need = map_get(needs, map_key(function));
    return need == NO_INDEX ? NEED_NOTHING : (Need)need;
}

/* Returns whether that is more than it needed before. */
static bool raise_need(Arena *arena, Map *needs, LLVMValueRef function, Need need)
{
    if (need <= needy_level(needs, function) || attribute_find(function, -1, "noinline"))
        return false;
    map_put(arena, needs, map_key(function), need);
    return true;
}

/* A C99 inline function may have no definition to call. The libraries' have one. */
static Need need_of_linkage(LLVMValueRef function)
{
    if (LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage)
        return attribute_find(function, -1, "alwaysinline") ? NEED_TO_CHECK : NEED_NOTHING;
    return name_of(function)[0] == '_' || bridge_has_library_name(function) ? NEED_TO_CHECK
                                                                            : NEED_TO_LINK;
}

Map needy_find(Arena *arena, LLVMModuleRef module)
{
    Map needs = {0};
    ValueList pending = {0};
    FOR_EACH_FUNCTION (function, module)
        FOR_EACH_BLOCK (block, function)
            FOR_EACH_INSTRUCTION (instruction, block)
                if (is_call(instruction) &&
                    raise_need(arena, &needs, function, need_of_call(instruction)))
                    VECTOR_PUSH(arena, &pending, function);
    /* What a callee needs may have to come from its caller's caller. */
    while (pending.count) {
        LLVMValueRef function = pending.items[--pending.count];
        FOR_EACH_USE (use, function) {
            LLVMValueRef call = LLVMGetUser(use);
            if (bridge_is_callee(use) && has_variable_argument(call) &&
                raise_need(arena, &needs, function_of(call), needy_level(&needs, function)))
                VECTOR_PUSH(arena, &pending, function_of(call));
        }
    }
    FOR_EACH_FUNCTION (function, module)
        raise_need(arena, &needs, function, need_of_linkage(function));
    return needs;
}
