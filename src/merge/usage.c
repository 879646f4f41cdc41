#include "merge/usage.h"

#include "pipeline/exclude.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"

#include <llvm-c/Comdat.h>

bool usage_may_bypass(LLVMValueRef function)
{
    LLVMLinkage linkage = LLVMGetLinkage(function);
    return !bridge_is_interposable(function) &&
           (bridge_is_dso_local(function) || linkage == LLVMLinkOnceODRLinkage ||
            linkage == LLVMWeakODRLinkage);
}

static bool is_discardable(LLVMValueRef function)
{
    LLVMComdatRef comdat = LLVMGetComdat(function);
    return (has_local_linkage(function) || LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage) &&
           (!comdat || bridge_comdat_size(comdat) == 1) &&
           !attribute_find_string(function, "wasm-export-name");
}

bool usage_is_dead(LLVMValueRef function)
{
    bridge_drop_dead_constant_users(function);
    return !LLVMGetFirstUse(function) && is_discardable(function);
}

static bool is_untouchable(LLVMValueRef function)
{
    return exclude_is_marked(function) || attribute_find(function, -1, "optnone") ||
           attribute_find(function, -1, "naked");
}

/* These decide in which registers floating-point and vector values travel, and a shared body may
 * take some that this member does not. */
static bool passes_values_alike(LLVMValueRef caller, LLVMValueRef callee)
{
    static const char *const NAMES[] = {"target-features", "use-soft-float"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        unsigned length = (unsigned)strlen(NAMES[i]);
        if (LLVMGetStringAttributeAtIndex(caller, LLVMAttributeFunctionIndex, NAMES[i], length) !=
            LLVMGetStringAttributeAtIndex(callee, LLVMAttributeFunctionIndex, NAMES[i], length))
            return false;
    }
    return true;
}

static bool is_redirectable(LLVMUseRef use, LLVMValueRef function)
{
    LLVMValueRef call = LLVMGetUser(use);
    if (!is_call(call) || !bridge_is_callee(use))
        return false;
    if (LLVMIsACallInst(call) && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail)
        return false;
    return LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(function) &&
           LLVMGetInstructionCallConv(call) == LLVMGetFunctionCallConv(function) &&
           !LLVMGetNumOperandBundles(call) && !is_untouchable(function_of(call)) &&
           passes_values_alike(function_of(call), function) && usage_may_bypass(function);
}

/* Whether something needs this very symbol: an alias, llvm.used, or code that must not change. */
static bool is_pinned_by(LLVMValueRef user)
{
    if (LLVMIsAInstruction(user))
        return is_untouchable(function_of(user));
    if (LLVMIsAGlobalVariable(user))
        return strcmp(name_of(user), "llvm.used") == 0 ||
               strcmp(name_of(user), "llvm.compiler.used") == 0;
    if (LLVMIsAGlobalValue(user))
        return true;
    FOR_EACH_USE (use, user)
        if (is_pinned_by(LLVMGetUser(use)))
            return true;
    return false;
}

Usage usage_of(LLVMValueRef function)
{
    bridge_drop_dead_constant_users(function);
    bool is_local = has_local_linkage(function);
    bool escapes = !is_local;
    bool pinned = false;
    Usage usage = {.must_stay = !is_discardable(function)};
    FOR_EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        escapes |= !bridge_is_callee(use);
        pinned |= is_pinned_by(user);
        if (is_redirectable(use, function))
            usage.calls += function_of(user) != function;
        else
            usage.must_stay = true;
    }
    LLVMUnnamedAddr unnamed = LLVMGetUnnamedAddress(function);
    usage.address_is_significant = escapes && unnamed != LLVMGlobalUnnamedAddr &&
                                   !(is_local && unnamed == LLVMLocalUnnamedAddr);
    usage.replaceable = is_discardable(function) && !usage.address_is_significant && !pinned;
    return usage;
}

ValueList usage_redirectable_calls(Arena *arena, LLVMValueRef function)
{
    ValueList calls = {0};
    FOR_EACH_USE (use, function)
        if (is_redirectable(use, function) && function_of(LLVMGetUser(use)) != function)
            VECTOR_PUSH(arena, &calls, LLVMGetUser(use));
    return calls;
}
