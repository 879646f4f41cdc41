#include "specialize/copyable.h"

#include "merge/usage.h"
#include "pipeline/exclude.h"
#include "llvm/attributes.h"
#include "llvm/ir.h"

#include <llvm-c/Comdat.h>

bool copyable_may_change(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) && !exclude_is_marked(function) &&
           LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage &&
           !attribute_find(function, -1, "optnone") && !attribute_find(function, -1, "naked") &&
           !attribute_find(function, -1, "presplitcoroutine");
}

/* Labels and directives may define something, which a copy would define again. */
static bool defines_symbols(LLVMValueRef assembly)
{
    size_t length = 0;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &length);
    return length &&
           (memchr(text, ':', length) || memchr(text, '.', length) || memchr(text, '=', length));
}

static bool call_is_copyable(LLVMValueRef call)
{
    const char *intrinsic = intrinsic_name(call);
    if (attribute_applies_to_call(call, "noduplicate") ||
        attribute_applies_to_call(call, "convergent") || call_may_return_twice(call) ||
        (intrinsic && strstr(intrinsic, "llvm.local")))
        return false;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return !LLVMIsAInlineAsm(callee) || !defines_symbols(callee);
}

static bool code_is_copyable(LLVMBasicBlockRef block)
{
    if (bridge_block_address_is_taken(block))
        return false;
    FOR_EACH_INSTRUCTION (instruction, block)
        if (LLVMIsAIndirectBrInst(instruction) || LLVMIsACallBrInst(instruction) ||
            type_kind_of(instruction) == LLVMTokenTypeKind ||
            (is_call(instruction) && !call_is_copyable(instruction)))
            return false;
    return true;
}

bool copyable_block(LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (instruction, block)
        if (LLVMIsAAllocaInst(instruction) ||
            (LLVMIsACallInst(instruction) &&
             LLVMGetTailCallKind(instruction) == LLVMTailCallKindMustTail))
            return false;
    return code_is_copyable(block);
}

bool copyable_function(LLVMValueRef function)
{
    /* A clone leaves the comdat, so it could not refer to the rest of it. */
    LLVMComdatRef comdat = LLVMGetComdat(function);
    if (!copyable_may_change(function) || !usage_may_bypass(function) ||
        (comdat && bridge_comdat_size(comdat) > 1))
        return false;
    FOR_EACH_BLOCK (block, function)
        if (!code_is_copyable(block))
            return false;
    return true;
}
