#include "merge/legality.h"

#include "pipeline/exclude.h"
#include "llvm/ir.h"
#include "llvm/surgery.h"
#include "llvm/walk.h"

#include <llvm-c/Comdat.h>

/* By prefix; the first match decides. Other intrinsics behave like calls, and shape.c keeps their
 * constant operands constant. */
static const struct {
    const char *prefix;
    Reason reason;
} INTRINSICS[] = {
    {"llvm.addressofreturnaddress", REASON_RETURN_ADDRESS},
    {"llvm.eh.dwarf.cfa", REASON_RETURN_ADDRESS},
    {"llvm.frameaddress", REASON_RETURN_ADDRESS},
    {"llvm.returnaddress", REASON_RETURN_ADDRESS},
    {"llvm.sponentry", REASON_RETURN_ADDRESS},
    {"llvm.stackaddress", REASON_RETURN_ADDRESS},
    {"llvm.read_register", REASON_RETURN_ADDRESS},
    {"llvm.read_volatile_register", REASON_RETURN_ADDRESS},
    {"llvm.write_register", REASON_RETURN_ADDRESS},
    {"llvm.coro.", REASON_COROUTINE},
    {"llvm.eh.sjlj.", REASON_RETURNS_TWICE},
    {"llvm.stacksave", REASON_DYNAMIC_STACK},
    {"llvm.stackrestore", REASON_DYNAMIC_STACK},
    {"llvm.eh.typeid.for", REASON_NONE},
    {"llvm.experimental.constrained.", REASON_NONE},
    {"llvm.experimental.noalias.scope.decl", REASON_NONE},
    {"llvm.call.preallocated.", REASON_INSTRUCTION},
    {"llvm.eh.", REASON_INSTRUCTION},
    {"llvm.experimental.", REASON_INSTRUCTION},
    {"llvm.gc", REASON_INSTRUCTION},
    {"llvm.icall.branch.funnel", REASON_INSTRUCTION},
    {"llvm.instrprof.", REASON_INSTRUCTION},
    {"llvm.local", REASON_INSTRUCTION},
    {"llvm.public.type.", REASON_INSTRUCTION},
    {"llvm.pseudoprobe", REASON_INSTRUCTION},
    {"llvm.seh.", REASON_INSTRUCTION},
    {"llvm.stackprotector", REASON_INSTRUCTION},
    {"llvm.type.", REASON_INSTRUCTION},
    {"llvm.xray.", REASON_INSTRUCTION},
};

static bool is_ordinary_convention(unsigned convention)
{
    switch (convention) {
    case LLVMCCallConv:
    case LLVMFastCallConv:
    case LLVMColdCallConv:
    case LLVMARMAAPCSCallConv:
    case LLVMARMAAPCSVFPCallConv:
    case LLVMX8664SysVCallConv:
    case LLVMWin64CallConv:
        return true;
    default:
        return false;
    }
}

static bool is_known_opcode(LLVMOpcode opcode)
{
    static const LLVMOpcode KNOWN[] = {
        LLVMRet,
        LLVMBr,
        LLVMSwitch,
        LLVMInvoke,
        LLVMUnreachable,
        LLVMFNeg,
        LLVMAdd,
        LLVMFAdd,
        LLVMSub,
        LLVMFSub,
        LLVMMul,
        LLVMFMul,
        LLVMUDiv,
        LLVMSDiv,
        LLVMFDiv,
        LLVMURem,
        LLVMSRem,
        LLVMFRem,
        LLVMShl,
        LLVMLShr,
        LLVMAShr,
        LLVMAnd,
        LLVMOr,
        LLVMXor,
        LLVMAlloca,
        LLVMLoad,
        LLVMStore,
        LLVMGetElementPtr,
        LLVMTrunc,
        LLVMZExt,
        LLVMSExt,
        LLVMFPToUI,
        LLVMFPToSI,
        LLVMUIToFP,
        LLVMSIToFP,
        LLVMFPTrunc,
        LLVMFPExt,
        LLVMPtrToInt,
        LLVMIntToPtr,
        LLVMBitCast,
        LLVMAddrSpaceCast,
        LLVMICmp,
        LLVMFCmp,
        LLVMPHI,
        LLVMCall,
        LLVMSelect,
        LLVMVAArg,
        LLVMExtractElement,
        LLVMInsertElement,
        LLVMShuffleVector,
        LLVMExtractValue,
        LLVMInsertValue,
        LLVMFreeze,
        LLVMFence,
        LLVMAtomicCmpXchg,
        LLVMAtomicRMW,
        LLVMResume,
        LLVMLandingPad,
    };
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++)
        if (KNOWN[i] == opcode)
            return true;
    return false;
}

/* Values of other types cannot pass through a phi or a select. */
static bool is_ordinary_type(LLVMValueRef value)
{
    LLVMTypeKind kind = type_kind_of(value);
    return kind != LLVMTokenTypeKind && kind != LLVMX86_AMXTypeKind &&
           kind != LLVMTargetExtTypeKind && kind != LLVMScalableVectorTypeKind;
}

/* WebAssembly's references cannot be stored in memory, and its globals and tables have no address.
 * Each kind is a pointer into an address space of its own. */
static bool is_outside_memory(LLVMValueRef value, LLVMValueRef function)
{
    return type_kind_of(value) == LLVMPointerTypeKind &&
           LLVMGetPointerAddressSpace(LLVMTypeOf(value)) != 0 &&
           is_for_wasm(LLVMGetGlobalParent(function));
}

static Reason check_attributes(const Rules *rules, Arena *scratch, LLVMValueRef owner)
{
    for (int index = -1; index <= attributes_last_index(owner); index++) {
        AttributeList list = attributes_at(scratch, owner, index);
        for (unsigned i = 0; i < list.count; i++)
            if (rules_attribute(rules, list.items[i]) == ROLE_REFUSED)
                return REASON_ATTRIBUTE;
    }
    return REASON_NONE;
}

static bool call_has(LLVMValueRef call, const char *attribute)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    return attribute_find(call, -1, attribute) ||
           (LLVMIsAFunction(callee) && attribute_find(callee, -1, attribute));
}

static Reason check_call(const Rules *rules, Arena *scratch, LLVMValueRef call)
{
    if (LLVMIsACallInst(call) && LLVMGetTailCallKind(call) == LLVMTailCallKindMustTail)
        return REASON_MUSTTAIL;
    if (call_has(call, "returns_twice"))
        return REASON_RETURNS_TWICE;
    const char *intrinsic = intrinsic_name(call);
    if (intrinsic && strcmp(intrinsic, "llvm.assume") == 0)
        return REASON_NONE; /* dropped, bundles and all */
    for (size_t i = 0; intrinsic && i < COUNT_OF(INTRINSICS); i++) {
        if (strncmp(intrinsic, INTRINSICS[i].prefix, strlen(INTRINSICS[i].prefix)) != 0)
            continue;
        if (INTRINSICS[i].reason != REASON_NONE)
            return INTRINSICS[i].reason;
        break;
    }
    if (LLVMGetNumOperandBundles(call))
        return REASON_INSTRUCTION;
    if (call_has(call, "nomerge") || call_has(call, "convergent") || call_has(call, "noduplicate"))
        return REASON_ATTRIBUTE;
    return check_attributes(rules, scratch, call);
}

/* A shared body outlives the member's comdat, and so must all that it refers to. A local symbol of
 * another comdat, such as the type information that LTO internalizes, is as safe as before. */
static bool may_be_discarded(LLVMValueRef value, LLVMComdatRef comdat)
{
    if (LLVMIsAGlobalObject(value)) {
        return comdat && LLVMGetComdat(value) == comdat && has_local_linkage(value) &&
               bridge_comdat_size(comdat) > 1 &&
               LLVMGetComdatSelectionKind(comdat) != LLVMNoDeduplicateComdatSelectionKind;
    }
    if (!LLVMIsAConstant(value) || (LLVMIsAGlobalValue(value) && !has_local_linkage(value)))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (may_be_discarded(LLVMGetOperand(value, (unsigned)i), comdat))
            return true;
    return false;
}

static bool has_known_metadata(Rules *rules, LLVMValueRef instruction)
{
    size_t count = 0;
    LLVMValueMetadataEntry *entries =
        LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    bool known = true;
    for (unsigned i = 0; known && i < count; i++)
        known = rules_instruction_metadata(rules, LLVMValueMetadataEntriesGetKind(entries, i)) !=
                ROLE_REFUSED;
    LLVMDisposeValueMetadataEntries(entries);
    return known;
}

static Reason check_instruction(Rules *rules, Arena *scratch, LLVMValueRef instruction)
{
    uint64_t size_bytes = 0;
    if (!is_known_opcode(LLVMGetInstructionOpcode(instruction)) || !is_ordinary_type(instruction) ||
        is_outside_memory(instruction, function_of(instruction)))
        return REASON_INSTRUCTION;
    if (LLVMIsAAllocaInst(instruction) && !bridge_is_static_alloca(instruction, &size_bytes))
        return REASON_DYNAMIC_STACK;
    if (!has_known_metadata(rules, instruction))
        return REASON_METADATA;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        if (is_outside_memory(operand, function_of(instruction)))
            return REASON_INSTRUCTION;
        if (LLVMIsABlockAddress(operand))
            return REASON_COMPUTED_GOTO;
        if (may_be_discarded(operand, LLVMGetComdat(function_of(instruction))))
            return REASON_COMDAT;
    }
    return is_call(instruction) ? check_call(rules, scratch, instruction) : REASON_NONE;
}

static Reason check_code(Rules *rules, Arena *scratch, LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        if (bridge_block_address_is_taken(block))
            return REASON_COMPUTED_GOTO;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            Reason reason = check_instruction(rules, scratch, instruction);
            if (reason != REASON_NONE)
                return reason;
        }
    }
    return REASON_NONE;
}

static bool function_has_known_metadata(const Rules *rules, LLVMValueRef function)
{
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    bool known = true;
    for (unsigned i = 0; known && i < count; i++)
        known = rules_allow_function_metadata(rules, LLVMValueMetadataEntriesGetKind(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return known;
}

static Reason check_header(const Rules *rules, Arena *scratch, LLVMValueRef function,
                           bool keeps_signature)
{
    if (exclude_is_marked(function))
        return REASON_EXCLUDED;
    if (attribute_find(function, -1, "optnone"))
        return REASON_OPTNONE;
    if (attribute_find(function, -1, "presplitcoroutine"))
        return REASON_COROUTINE;
    if (!keeps_signature && LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))
        return REASON_VARARGS;
    if (!is_ordinary_convention(LLVMGetFunctionCallConv(function)) || LLVMGetGC(function) ||
        attribute_find(function, -1, "naked") || LLVMHasPrefixData(function) ||
        LLVMHasPrologueData(function) || LLVMGetPointerAddressSpace(LLVMTypeOf(function)) != 0)
        return REASON_CALLING_CONVENTION;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (!is_ordinary_type(LLVMGetParam(function, i)) ||
            is_outside_memory(LLVMGetParam(function, i), function))
            return REASON_CALLING_CONVENTION;
    if (!function_has_known_metadata(rules, function))
        return REASON_METADATA;
    return check_attributes(rules, scratch, function);
}

Reason legality_check(Rules *rules, LLVMValueRef function)
{
    Arena scratch = {0};
    Reason reason = check_header(rules, &scratch, function, false);
    if (reason == REASON_NONE)
        reason = check_code(rules, &scratch, function);
    arena_release(&scratch);
    return reason;
}

/* Inline assembly may count on what surrounds it, such as a stack that is not yet set up. */
static bool concerns_whole_function(LLVMValueRef instruction, Reason reason)
{
    if (is_call(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
        return true;
    if (reason == REASON_INSTRUCTION)
        return !is_call(instruction) || intrinsic_name(instruction) ||
               !is_ordinary_type(instruction) ||
               is_outside_memory(instruction, function_of(instruction));
    return reason == REASON_RETURNS_TWICE || reason == REASON_COMPUTED_GOTO ||
           reason == REASON_COROUTINE || reason == REASON_RETURN_ADDRESS;
}

bool legality_allows_parts(Rules *rules, LLVMValueRef function)
{
    if (LLVMIsDeclaration(function) || LLVMGetLinkage(function) == LLVMAvailableExternallyLinkage)
        return false;
    Arena scratch = {0};
    bool allowed = check_header(rules, &scratch, function, true) == REASON_NONE &&
                   !attribute_find(function, -1, "strictfp");
    FOR_EACH_BLOCK (block, function) {
        allowed = allowed && !bridge_block_address_is_taken(block);
        FOR_EACH_INSTRUCTION (instruction, block)
            allowed = allowed && !concerns_whole_function(
                                     instruction, check_instruction(rules, &scratch, instruction));
    }
    arena_release(&scratch);
    return allowed;
}

/* Others may speak of the frame or the function that they are in. */
static bool is_movable_intrinsic(LLVMValueRef call, const char *name)
{
    return strncmp(name, "llvm.mem", strlen("llvm.mem")) == 0 ||
           (call_has(call, "speculatable") &&
            strncmp(name, "llvm.objectsize", strlen("llvm.objectsize")) != 0);
}

bool legality_allows_sharing(Rules *rules, Arena *scratch, LLVMValueRef instruction)
{
    /* A shared copy also takes over the constant offsets that lead to its operands. */
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        int64_t offset = 0;
        if (may_be_discarded(bridge_strip_offset(LLVMGetOperand(instruction, (unsigned)i), &offset),
                             LLVMGetComdat(function_of(instruction))))
            return false;
    }
    const char *intrinsic = intrinsic_name(instruction);
    return !LLVMIsAAllocaInst(instruction) && !LLVMIsAVAArgInst(instruction) &&
           (!intrinsic || is_movable_intrinsic(instruction, intrinsic)) &&
           check_instruction(rules, scratch, instruction) == REASON_NONE;
}
