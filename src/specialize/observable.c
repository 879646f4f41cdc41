/* LLVM folds a multiply-add with or without fusing, whatever the processor would have done, and
 * rewrites calls such as pow(x, 0.5) into others that round differently, and __builtin_constant_p
 * simply asks. All that is allowed, but a profile must not change a result. So the constants are
 * followed as far as they would spread: through arithmetic, into callees and back out of them,
 * though not through memory.
 */
#include "specialize/observable.h"

#include "profile/folding.h"

/* Each has one right answer, however it is computed. */
static const char *const EXACT_INTRINSICS[] = {
    "llvm.ceil.", "llvm.copysign.", "llvm.fabs.", "llvm.floor.", "llvm.fma.",
    "llvm.rint.", "llvm.round.",    "llvm.sqrt.", "llvm.trunc.",
};

enum {
    /* Steps from a literal to its use, each a call or an operation. */
    MAX_LITERAL_DEPTH = 6,
};

typedef struct {
    Arena arena;
    Map known;
    Map from_literals; /* 1 or 0, for each value that was asked about */
    ValueList pending;
} Spread;

static bool is_known(const Spread *spread, LLVMValueRef value)
{
    return LLVMIsConstant(value) || map_get(&spread->known, map_key(value)) != NO_INDEX;
}

/* Whether a clone or inlining may make a number constant, because a caller passes a literal. */
static bool comes_from_literals(Spread *spread, LLVMValueRef value, uint32_t depth)
{
    if (LLVMIsConstant(value))
        return true;
    uint32_t answer = map_get(&spread->from_literals, map_key(value));
    if (answer != NO_INDEX)
        return answer;
    if (depth > MAX_LITERAL_DEPTH || type_kind_of(value) == LLVMPointerTypeKind)
        return false;
    map_put(&spread->arena, &spread->from_literals, map_key(value), false);
    bool comes = false;
    if (LLVMIsAArgument(value)) {
        LLVMValueRef function = LLVMGetParamParent(value);
        unsigned place = 0;
        while (LLVMGetParam(function, place) != value)
            place++;
        FOR_EACH_USE (use, function) {
            LLVMValueRef call = LLVMGetUser(use);
            comes = comes || (is_call(call) && folding_callee(call) == function &&
                              comes_from_literals(spread, LLVMGetOperand(call, place), depth + 1));
        }
    } else if (LLVMIsABinaryOperator(value) || LLVMIsAUnaryOperator(value) ||
               LLVMIsACastInst(value)) {
        comes = true;
        for (unsigned i = 0; comes && i < (unsigned)LLVMGetNumOperands(value); i++)
            comes = comes_from_literals(spread, LLVMGetOperand(value, i), depth + 1);
    }
    map_put(&spread->arena, &spread->from_literals, map_key(value), comes);
    return comes;
}

static bool may_be_constant(Spread *spread, LLVMValueRef value)
{
    return is_known(spread, value) || comes_from_literals(spread, value, 0);
}

static void add(Spread *spread, LLVMValueRef value)
{
    if (is_known(spread, value))
        return;
    map_put(&spread->arena, &spread->known, map_key(value), 0);
    VECTOR_PUSH(&spread->arena, &spread->pending, value);
}

static bool is_floating(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeKind kind = LLVMGetTypeKind(
        LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
    return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           kind == LLVMX86_FP80TypeKind || kind == LLVMFP128TypeKind;
}

static bool may_round_otherwise(Spread *spread, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee) || !is_floating(call))
        return false;
    if (strncmp(name_of(callee), "llvm.fmuladd.", strlen("llvm.fmuladd.")) == 0)
        return may_be_constant(spread, LLVMGetOperand(call, 0)) &&
               may_be_constant(spread, LLVMGetOperand(call, 1));
    for (size_t i = 0; i < COUNT_OF(EXACT_INTRINSICS); i++)
        if (strncmp(name_of(callee), EXACT_INTRINSICS[i], strlen(EXACT_INTRINSICS[i])) == 0)
            return false;
    return true;
}

static bool would_fold(Spread *spread, LLVMValueRef instruction)
{
    /* A constant condition or branch may leave only this operand. */
    if (LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction))
        return is_floating(instruction);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!may_be_constant(spread, LLVMGetOperand(instruction, (unsigned)i)))
            return false;
    return true;
}

static void spread_to(Spread *spread, LLVMValueRef user, LLVMValueRef value)
{
    LLVMValueRef callee = is_call(user) ? folding_callee(user) : NULL;
    if (callee) {
        for (unsigned i = 0; i < LLVMCountParams(callee); i++)
            if (LLVMGetOperand(user, i) == value)
                add(spread, LLVMGetParam(callee, i));
    } else if (LLVMIsAReturnInst(user)) {
        FOR_EACH_USE (use, function_of(user))
            if (is_call(LLVMGetUser(use)))
                add(spread, LLVMGetUser(use));
    } else if (would_fold(spread, user)) {
        add(spread, user);
    }
}

bool observable_as_constants(const LLVMValueRef *values, size_t count)
{
    Spread spread = {0};
    for (size_t i = 0; i < count; i++)
        if (values[i])
            add(&spread, values[i]);
    bool at_risk = false;
    while (spread.pending.count && !at_risk) {
        LLVMValueRef value = spread.pending.items[--spread.pending.count];
        FOR_EACH_USE (use, value) {
            LLVMValueRef user = LLVMGetUser(use);
            const char *intrinsic = intrinsic_name(user);
            at_risk |= (intrinsic && strstr(intrinsic, "llvm.is.constant")) ||
                       (is_call(user) && may_round_otherwise(&spread, user));
            spread_to(&spread, user, value);
        }
    }
    arena_release(&spread.arena);
    return at_risk;
}
