#include "merge/shape.h"

#include "llvm/ir.h"
#include "llvm/runtime.h"
#include "llvm/walk.h"

/* Stands in the key for an operand that is free. No address is this small. */
enum {
    FREE_OPERAND = 1,
};

/* Intrinsics that every target can compile with a variable in place of a constant. */
static const char *const GENERAL_INTRINSICS[] = {
    "llvm.memcpy.p", "llvm.memmove.p", "llvm.memset.p", "llvm.fmuladd.", "llvm.fshl.",
    "llvm.fshr.",    "llvm.smax.",     "llvm.smin.",    "llvm.umax.",    "llvm.umin.",
    "llvm.sadd.",    "llvm.ssub.",     "llvm.uadd.",    "llvm.usub.",
};

void shape_add_settings(const Rules *rules, Key *key, LLVMValueRef owner, int first, int last)
{
    for (int index = first; index <= last; index++) {
        AttributeList list = attributes_at(key->arena, owner, index);
        for (unsigned i = 0; i < list.count; i++) {
            if (rules_attribute(rules, list.items[i]) != ROLE_SETTING)
                continue;
            key_add_number(key, (uint64_t)index + 1);
            if (attribute_is(list.items[i], "sret"))
                key_add_word(key, attribute_sret_bytes(owner, list.items[i]), 0);
            else
                key_add_attribute(key, list.items[i]);
            /* The alignment of a by-value argument decides where it is passed. */
            if (attribute_is(list.items[i], "byval"))
                key_add_attribute(key, attribute_find(owner, index, "align"));
        }
    }
}

static void add_free(Shaper *shaper, LLVMValueRef value, uint32_t position)
{
    key_add_number(shaper->key, FREE_OPERAND);
    key_add_type(shaper->key, LLVMTypeOf(value));
    VECTOR_PUSH(shaper->key->arena, &shaper->operands, (FreeOperand){value, position});
}

static void add_operand(Shaper *shaper, LLVMValueRef value, uint32_t position, bool must_be_fixed)
{
    bool is_local = LLVMIsAInstruction(value) || LLVMIsAArgument(value);
    if (is_local || (LLVMIsConstant(value) && !must_be_fixed && !bridge_is_thread_dependent(value)))
        add_free(shaper, value, position);
    else
        key_add_value(shaper->key, value);
}

static bool is_general_intrinsic(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(GENERAL_INTRINSICS); i++)
        if (strncmp(name, GENERAL_INTRINSICS[i], strlen(GENERAL_INTRINSICS[i])) == 0)
            return true;
    return false;
}

/* A copy or fill of variable size or smaller alignment calls the C library, which freestanding code
 * may lack, or be. */
static bool must_stay_inline(LLVMValueRef call, const char *intrinsic)
{
    return intrinsic && strncmp(intrinsic, "llvm.mem", strlen("llvm.mem")) == 0 &&
           LLVMGetStringAttributeAtIndex(function_of(call), LLVMAttributeFunctionIndex,
                                         "no-builtins", strlen("no-builtins"));
}

/* A direct call inherits the callee's parameter attributes, and an indirect one would not. */
static bool states_callee_abi(const Shaper *shaper, LLVMValueRef call, LLVMValueRef callee)
{
    if (LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call))
        return false;
    for (int index = 0; index <= attributes_last_index(callee); index++) {
        AttributeList list = attributes_at(shaper->key->arena, callee, index);
        for (unsigned i = 0; i < list.count; i++) {
            Role role = rules_attribute(shaper->rules, list.items[i]);
            bool stated = attribute_is(list.items[i], "sret")
                              ? attribute_find(call, index, "sret") != NULL
                              : attribute_is_on(call, index, list.items[i]);
            if ((role == ROLE_SETTING || role == ROLE_REFUSED) && !stated)
                return false;
        }
    }
    return true;
}

/* The loader looks for a callee at the first call, but for an address at once, and a library's host
 * may lack what is never called. */
static bool is_bound_lazily(LLVMValueRef callee)
{
    return LLVMIsDeclaration(callee) && LLVMGetLinkage(callee) == LLVMExternalLinkage &&
           !bridge_is_dso_local(callee) && !attribute_find(callee, -1, "nonlazybind") &&
           is_for_library(LLVMGetGlobalParent(callee)) && !is_runtime_function(callee);
}

/* The code generator turns calls such as sqrt into instructions, so libm may not be linked. */
static bool may_be_math_builtin(LLVMValueRef call, LLVMValueRef callee)
{
    LLVMTypeKind kind = type_kind_of(call);
    return LLVMIsDeclaration(callee) && attribute_find(call, -1, "memory") &&
           (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
            kind == LLVMX86_FP80TypeKind);
}

/* WebAssembly adapts a direct call to its callee's signature, but an indirect one traps. */
static bool is_mistyped_alias(LLVMValueRef call, LLVMValueRef callee)
{
    if (!LLVMIsAGlobalAlias(callee) || !is_for_wasm(LLVMGetGlobalParent(callee)))
        return false;
    while (LLVMIsAGlobalAlias(callee))
        callee = LLVMAliasGetAliasee(callee);
    return !LLVMIsAFunction(callee) ||
           LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call);
}

/* The checks on indirect calls were placed by the compiler, and a new call would have none. */
static bool checks_indirect_calls(LLVMValueRef call)
{
    static const char *const FLAGS[] = {"CFI Canonical Jump Tables", "kcfi"};
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (LLVMGetModuleFlag(LLVMGetGlobalParent(function_of(call)), FLAGS[i], strlen(FLAGS[i])))
            return true;
    return false;
}

static StepKind shape_of_call(Shaper *shaper, LLVMValueRef call)
{
    Key *key = shaper->key;
    LLVMValueRef callee = LLVMGetCalledValue(call);
    const char *intrinsic = intrinsic_name(call);
    unsigned argument_count = LLVMGetNumArgOperands(call);
    key_add_type(key, LLVMGetCalledFunctionType(call));
    key_add_number(key, LLVMGetInstructionCallConv(call));
    key_add_number(key, shaper->keeps_tail_calls && LLVMIsACallInst(call) && LLVMIsTailCall(call));
    key_add_number(key, argument_count);

    bool all_fixed = LLVMIsAInlineAsm(callee) || (intrinsic && !is_general_intrinsic(intrinsic));
    if (must_stay_inline(call, intrinsic)) {
        all_fixed = true;
        key_add_attribute(key, attribute_find(call, 1, "align"));
        key_add_attribute(key, attribute_find(call, 2, "align"));
    }
    for (unsigned i = 0; i < argument_count; i++)
        add_operand(shaper, LLVMGetOperand(call, i), i,
                    all_fixed || (intrinsic && attribute_find(callee, (int)i + 1, "immarg")));

    bool is_opaque =
        LLVMIsAFunction(callee) && (!states_callee_abi(shaper, call, callee) ||
                                    is_bound_lazily(callee) || may_be_math_builtin(call, callee));
    bool is_self = callee == shaper->self && !is_opaque;
    key_add_number(key, is_self);
    if (!is_self)
        add_operand(shaper, callee, (uint32_t)LLVMGetNumOperands(call) - 1,
                    intrinsic || is_opaque || checks_indirect_calls(call) ||
                        is_mistyped_alias(call, callee));
    /* An invoke has one landing pad for all its members. */
    if (LLVMIsAInvokeInst(call) && !shaper->is_for_copies) {
        LLVMValueRef pad = LLVMGetFirstInstruction(LLVMGetUnwindDest(call));
        while (LLVMIsAPHINode(pad))
            pad = LLVMGetNextInstruction(pad);
        shape_of_label(key, pad);
    }
    shape_add_settings(shaper->rules, key, call, -1, (int)argument_count);
    return is_self ? STEP_SELF_CALL : STEP_PLAIN;
}

/* Seeing through the source type lets fields and elements of unrelated types match. */
static bool shape_of_address(Shaper *shaper, LLVMValueRef gep)
{
    BridgeAddress address;
    LLVMValueRef base = LLVMGetOperand(gep, 0);
    if (!bridge_decompose_address(gep, &address) ||
        (LLVMIsConstant(base) && bridge_is_thread_dependent(base)) ||
        (address.index && LLVMIsConstant(address.index)))
        return false;
    add_free(shaper, base, 0);
    add_free(shaper, address.offset, 0);
    if (address.index) {
        add_free(shaper, address.index, 0);
        add_free(shaper, address.stride, 0);
    }
    return true;
}

static bool constant_must_stay(const Shaper *shaper, LLVMOpcode opcode, unsigned position)
{
    switch (opcode) {
    case LLVMGetElementPtr:
        return position > 0;
    /* A variable divisor could pull a division routine into the program, unmeasured. */
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return position == 1 && !shaper->divides_in_hardware;
    case LLVMExtractElement:
        return position == 1;
    case LLVMInsertElement:
        return position == 2;
    default:
        return false;
    }
}

static void add_immediates(Key *key, LLVMValueRef instruction, LLVMOpcode opcode)
{
    if (opcode == LLVMGetElementPtr)
        key_add_type(key, LLVMGetGEPSourceElementType(instruction));
    if (opcode == LLVMShuffleVector)
        for (unsigned i = 0; i < LLVMGetNumMaskElements(instruction); i++)
            key_add_number(key, (uint64_t)LLVMGetMaskValue(instruction, i));
    if (opcode == LLVMExtractValue || opcode == LLVMInsertValue)
        for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
            key_add_number(key, LLVMGetIndices(instruction)[i]);
    if (opcode == LLVMSwitch)
        for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++)
            key_add_value(key, bridge_switch_case_value(instruction, i));
}

StepKind shape_of_instruction(Shaper *shaper, LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    shaper->operands.count = 0;
    key_add_number(shaper->key, opcode == LLVMInvoke && shaper->is_for_copies ? LLVMCall : opcode);
    key_add_type(shaper->key, LLVMTypeOf(instruction));
    key_add_number(shaper->key, bridge_instruction_state(instruction));
    if (is_call(instruction))
        return shape_of_call(shaper, instruction);
    if (opcode == LLVMGetElementPtr && !shaper->is_for_copies &&
        shape_of_address(shaper, instruction))
        return STEP_ADDRESS;

    add_immediates(shaper->key, instruction, opcode);
    unsigned count = opcode == LLVMSwitch ? 1 : (unsigned)LLVMGetNumOperands(instruction);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (!LLVMValueIsBasicBlock(operand))
            add_operand(shaper, operand, i, constant_must_stay(shaper, opcode, i));
    }
    return STEP_PLAIN;
}

void shape_of_copy(Shaper *shaper, LLVMValueRef instruction)
{
    shape_of_instruction(shaper, instruction);
    if (!is_call(instruction) || !shaper->operands.count)
        return;
    FreeOperand last = shaper->operands.items[shaper->operands.count - 1];
    if (last.position >= LLVMGetNumArgOperands(instruction) && LLVMIsConstant(last.value)) {
        key_add_value(shaper->key, last.value);
        shaper->operands.count--;
    }
}

void shape_of_label(Key *key, LLVMValueRef pad)
{
    key_add_number(key, 0); /* no opcode */
    if (!pad)
        return;
    key_add_type(key, LLVMTypeOf(pad));
    key_add_number(key, bridge_instruction_state(pad));
    key_add_number(key, LLVMGetNumClauses(pad));
    for (unsigned i = 0; i < LLVMGetNumClauses(pad); i++)
        key_add_value(key, LLVMGetClause(pad, i));
}
