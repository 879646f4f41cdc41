#include "shrink/backend_rules.h"

#include "pipeline/exclude.h"
#include "shrink/scope.h"
#include "llvm/walk.h"

bool backend_is_x86_64(const Shrinker *shrinker)
{
    return is_for_x86_64(shrinker->module) && shrinker->target.pointer_bytes == 8;
}

bool backend_has_code(LLVMValueRef function)
{
    return !LLVMIsDeclaration(function) &&
           LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage;
}

bool backend_may_slow(const Shrinker *shrinker, LLVMValueRef function)
{
    return (attribute_find(function, -1, "optsize") || attribute_find(function, -1, "minsize")) &&
           !exclude_is_marked(function) && scope_covers_function(shrinker->options, function);
}

static bool has_feature(LLVMValueRef function, const char *feature)
{
    LLVMAttributeRef features = attribute_find_string(function, "target-features");
    unsigned length = 0;
    const char *text = features ? LLVMGetStringAttributeValue(features, &length) : "";
    return memmem(text, length, feature, strlen(feature)) != NULL;
}

bool backend_needs_thunks(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (has_feature(function, "+retpoline") || has_feature(function, "+lvi-") ||
            has_feature(function, "+harden-sls"))
            return true;
    return false;
}

bool backend_is_real_call(LLVMValueRef instruction)
{
    return is_call(instruction) && !intrinsic_name(instruction);
}

static bool has_plain_attributes(const Shrinker *shrinker, LLVMValueRef function)
{
    Arena scratch = {0};
    AttributeList list = attributes_at(&scratch, function, -1);
    bool plain = true;
    for (unsigned i = 0; i < list.count; i++)
        plain &= rules_attribute(&shrinker->rules, list.items[i]) != ROLE_REFUSED;
    arena_release(&scratch);
    return plain && !attribute_find_string(function, "zero-call-used-regs") &&
           !attribute_find(function, -1, "fn_ret_thunk_extern") &&
           !attribute_find(function, -1, "speculative_load_hardening") &&
           !has_feature(function, "-sse2"); /* which puts doubles on the x87 stack */
}

/* The x87 stack and the tiles are not allocated like other registers. */
static bool is_plain_type(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind)
        return is_plain_type(LLVMGetElementType(type));
    for (unsigned i = 0; kind == LLVMStructTypeKind && i < LLVMCountStructElementTypes(type); i++)
        if (!is_plain_type(LLVMStructGetTypeAtIndex(type, i)))
            return false;
    return kind != LLVMX86_FP80TypeKind && kind != LLVMX86_AMXTypeKind;
}

static bool is_plain_convention(unsigned convention)
{
    return convention <= LLVMColdCallConv || convention == LLVMPreserveMostCallConv;
}

static bool is_plain_instruction(LLVMValueRef instruction)
{
    static const char *const SPECIAL[] = {"llvm.eh.sjlj.",
                                          "llvm.eh.return",
                                          "llvm.eh.unwind",
                                          "llvm.experimental.patchpoint",
                                          "llvm.experimental.stackmap",
                                          "_register",
                                          "llvm.x86.", /* some use MMX, and so the x87 stack */
                                          "llvm.xray."};
    if (LLVMIsACallBrInst(instruction) || !is_plain_type(LLVMTypeOf(instruction)))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!is_plain_type(LLVMTypeOf(LLVMGetOperand(instruction, (unsigned)i))))
            return false;
    if (!is_call(instruction))
        return true;
    const char *intrinsic = intrinsic_name(instruction);
    for (size_t i = 0; intrinsic && i < COUNT_OF(SPECIAL); i++)
        if (strstr(intrinsic, SPECIAL[i]))
            return false;
    return !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) &&
           is_plain_convention(LLVMGetInstructionCallConv(instruction)) &&
           (intrinsic || !LLVMGetNumOperandBundles(instruction));
}

bool backend_is_plain(const Shrinker *shrinker, LLVMValueRef function)
{
    if (!backend_has_code(function) || !is_plain_convention(LLVMGetFunctionCallConv(function)) ||
        LLVMGetGC(function) || !has_plain_attributes(shrinker, function))
        return false;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (!is_plain_instruction(instruction))
                return false;
    return true;
}
