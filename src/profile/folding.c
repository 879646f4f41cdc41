#include "profile/folding.h"

#include "pipeline/exclude.h"
#include "pipeline/known_calls.h"
#include "llvm/ir.h"

enum {
    /* Enough for a flag that is one bit of a table, looked up by a clamped level. */
    MAX_STEPS = 10,
    MAX_INDUCTION_STEPS = 4,
    /* Keeps the search linear where one value has thousands of uses. */
    MAX_VISITS = 256,
    /* Each pass over the module carries folding one call further up. */
    MAX_CALL_DEPTH = 4,
    WORTH_LOOP_BOUND = 8,
    WORTH_DIVISION = 16,
    WORTH_CALL = 6,
    WORTH_BRANCH = 2,
};

typedef struct {
    Arena *arena;
    const FoldingParameters *folding;
    FoldingUseList uses;
    uint32_t visits;
} Search;

bool folding_can_record(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        return LLVMGetIntTypeWidth(type) <= 64;
    case LLVMFloatTypeKind:
    case LLVMDoubleTypeKind:
        return true;
    case LLVMPointerTypeKind:
        return LLVMGetPointerAddressSpace(type) == 0;
    default:
        return false;
    }
}

LLVMValueRef folding_callee(LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    bool is_known = LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee) &&
                    LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(call) &&
                    !exclude_is_marked(callee);
    return is_known ? callee : NULL;
}

ValueList folding_arguments(Arena *arena, LLVMValueRef parameter)
{
    LLVMValueRef function = LLVMGetParamParent(parameter);
    unsigned position = known_calls_position(parameter);
    ValueList arguments = {0};
    FOR_EACH_USE (use, function)
        if (bridge_is_callee(use) && is_call(LLVMGetUser(use)) && folding_callee(LLVMGetUser(use)))
            VECTOR_PUSH(arena, &arguments, LLVMGetOperand(LLVMGetUser(use), position));
    return arguments;
}

uint32_t folding_mask(const FoldingParameters *folding, LLVMValueRef function)
{
    /* Stored inverted, so that the map's value for an absent key is an empty mask. */
    return ~map_get(&folding->masks, map_key(function));
}

static uint32_t call_worth(const Search *search, LLVMValueRef call, LLVMValueRef value)
{
    if (LLVMGetCalledValue(call) == value)
        return WORTH_CALL;
    const char *name = name_of(LLVMGetCalledValue(call));
    bool copies = strncmp(name, "llvm.mem", strlen("llvm.mem")) == 0 ||
                  strcmp(name, "memcmp") == 0 || strcmp(name, "bcmp") == 0;
    if (copies)
        return LLVMGetNumArgOperands(call) > 2 && LLVMGetOperand(call, 2) == value ? WORTH_DIVISION
                                                                                   : 0;
    LLVMValueRef callee = folding_callee(call);
    uint32_t mask = callee ? folding_mask(search->folding, callee) : 0;
    for (unsigned i = 0; i < MIN(LLVMGetNumArgOperands(call), 32U); i++)
        if (mask >> i & 1U && LLVMGetOperand(call, i) == value)
            return WORTH_CALL;
    return 0;
}

/* A counter, or its next value. */
static bool is_induction(LLVMValueRef value)
{
    for (int steps = 0; steps < MAX_INDUCTION_STEPS; steps++) {
        if (LLVMIsAPHINode(value))
            return true;
        bool is_step = LLVMIsABinaryOperator(value) || LLVMIsACastInst(value);
        if (!is_step)
            return false;
        value = LLVMGetOperand(value, 0);
    }
    return false;
}

static uint32_t comparison_worth(LLVMValueRef comparison, LLVMValueRef value)
{
    LLVMValueRef other = LLVMGetOperand(comparison, LLVMGetOperand(comparison, 0) == value);
    if (LLVMIsConstant(other))
        return 0; /* the comparison is itself a constant, so its uses count */
    return LLVMIsAICmpInst(comparison) && is_induction(other) ? WORTH_LOOP_BOUND : 0;
}

/* A counter that starts at the value and counts down. */
static bool counts_down(LLVMValueRef phi)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef next = LLVMGetIncomingValue(phi, i);
        if (LLVMIsABinaryOperator(next) && LLVMGetInstructionOpcode(next) == LLVMAdd &&
            LLVMGetOperand(next, 0) == phi && LLVMIsAConstantInt(LLVMGetOperand(next, 1)) &&
            LLVMConstIntGetSExtValue(LLVMGetOperand(next, 1)) < 0)
            return true;
    }
    return false;
}

static uint32_t worth_of(const Search *search, LLVMValueRef user, LLVMValueRef value)
{
    if (is_call(user))
        return call_worth(search, user, value);
    if (type_kind_of(value) == LLVMPointerTypeKind)
        return 0;
    switch (LLVMGetInstructionOpcode(user)) {
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return LLVMGetOperand(user, 1) == value ? WORTH_DIVISION : 0;
    case LLVMFDiv:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return LLVMGetOperand(user, 1) == value;
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
        return is_induction(LLVMGetOperand(user, LLVMGetOperand(user, 0) == value));
    case LLVMGetElementPtr:
        return LLVMIsAPHINode(LLVMGetOperand(user, 0)) != NULL;
    case LLVMBr:
    case LLVMSwitch:
        return WORTH_BRANCH;
    case LLVMSelect:
        return LLVMGetOperand(user, 0) == value;
    case LLVMICmp:
        return comparison_worth(user, value);
    case LLVMPHI:
        return folding_can_record(user) && counts_down(user) ? WORTH_LOOP_BOUND : 0;
    default:
        return 0;
    }
}

/* Whether the user may be a constant too, given the value and perhaps one other. */
static bool passes_on(LLVMValueRef user)
{
    if (LLVMIsACmpInst(user))
        return LLVMIsConstant(LLVMGetOperand(user, 1));
    const char *intrinsic = intrinsic_name(user);
    if (intrinsic)
        return strstr(intrinsic, "max.") || strstr(intrinsic, "min.");
    if (LLVMIsABinaryOperator(user))
        return !LLVMIsAPHINode(LLVMGetOperand(user, 0)) && !LLVMIsAPHINode(LLVMGetOperand(user, 1));
    return LLVMIsACastInst(user) || LLVMIsAFreezeInst(user) || LLVMIsASelectInst(user);
}

static void search_from(Search *search, LLVMValueRef value, uint32_t steps)
{
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (search->visits++ > MAX_VISITS)
            return;
        uint32_t worth = worth_of(search, user, value);
        if (worth)
            VECTOR_PUSH(search->arena, &search->uses, (FoldingUse){user, worth});
        if (worth <= 1 && steps < MAX_STEPS && type_kind_of(value) != LLVMPointerTypeKind &&
            folding_can_record(user) && passes_on(user))
            search_from(search, user, steps + 1);
    }
}

FoldingUseList folding_uses(Arena *arena, const FoldingParameters *folding, LLVMValueRef value)
{
    Search search = {.arena = arena, .folding = folding};
    if (folding_can_record(value))
        search_from(&search, value, 0);
    return search.uses;
}

static bool extend_mask(Arena *arena, FoldingParameters *folding, LLVMValueRef function)
{
    Arena scratch = {0};
    uint32_t before = folding_mask(folding, function);
    uint32_t mask = before;
    for (unsigned i = 0; i < MIN(LLVMCountParams(function), 32U); i++)
        if (!(mask >> i & 1U) && folding_uses(&scratch, folding, LLVMGetParam(function, i)).count)
            mask |= 1U << i;
    arena_release(&scratch);
    map_put(arena, &folding->masks, map_key(function), ~mask);
    return mask != before;
}

FoldingParameters folding_find_parameters(Arena *arena, LLVMModuleRef module)
{
    FoldingParameters folding = {0};
    bool changed = true;
    for (int depth = 0; changed && depth < MAX_CALL_DEPTH; depth++) {
        changed = false;
        FOR_EACH_FUNCTION (function, module)
            if (!LLVMIsDeclaration(function))
                changed |= extend_mask(arena, &folding, function);
    }
    return folding;
}
