#include "region/prices.h"

#include "llvm/surgery.h"
#include "llvm/walk.h"

/* By the start of the triple; the last stands for all others. */
static const struct {
    const char *prefix;
    Prices prices;
} ARCHITECTURES[] = {
    {"x86_64",
     {.operation = 3,
      .access = 4,
      .branch = 3,
      .call = 5,
      .move = 2,
      .address = 5,
      .symbol = 7,
      .small_constant = 3,
      .constant = 5,
      .stack_argument = 3,
      .function = 6,
      .unwind_entry = 34,
      .real_results = 2}},
    {"i",
     {.operation = 3,
      .access = 3,
      .branch = 3,
      .call = 5,
      .move = 2,
      .address = 4,
      .symbol = 5,
      .small_constant = 2,
      .constant = 5,
      .stack_argument = 0,
      .function = 8,
      .unwind_entry = 36,
      .real_results = 0}},
    {"thumb",
     {.operation = 3,
      .access = 3,
      .branch = 2,
      .call = 4,
      .move = 2,
      .address = 2,
      .symbol = 5,
      .small_constant = 2,
      .constant = 4,
      .stack_argument = 3,
      .function = 4,
      .unwind_entry = 8,
      .real_results = 2}},
    {"riscv",
     {.operation = 3,
      .access = 3,
      .branch = 3,
      .call = 4,
      .move = 2,
      .address = 3,
      .symbol = 8,
      .small_constant = 2,
      .constant = 5,
      .stack_argument = 3,
      .function = 12,
      .unwind_entry = 32,
      .real_results = 2}},
    {"wasm",
     {.operation = 3,
      .access = 5,
      .branch = 3,
      .call = 3,
      .move = 2,
      .address = 5,
      .symbol = 4,
      .small_constant = 2,
      .constant = 4,
      .stack_argument = 0,
      .function = 8,
      .unwind_entry = 0,
      .real_results = 2}},
    {"",
     {.operation = 4,
      .access = 4,
      .branch = 4,
      .call = 4,
      .move = 3,
      .address = 4,
      .symbol = 8,
      .small_constant = 4,
      .constant = 6,
      .stack_argument = 4,
      .function = 12,
      .unwind_entry = 38,
      .real_results = 2}},
};

Prices prices_for(const Target *target)
{
    char *triple = LLVMGetTargetMachineTriple(target->size->machine);
    size_t i = 0;
    while (strncmp(triple, ARCHITECTURES[i].prefix, strlen(ARCHITECTURES[i].prefix)) != 0)
        i++;
    LLVMDisposeMessage(triple);
    return ARCHITECTURES[i].prices;
}

static bool is_small(LLVMValueRef constant)
{
    if (LLVMIsNull(constant))
        return true;
    if (!LLVMIsAConstantInt(constant) || type_kind_of(constant) != LLVMIntegerTypeKind ||
        LLVMGetIntTypeWidth(LLVMTypeOf(constant)) > 64)
        return false;
    long long value = LLVMConstIntGetSExtValue(constant);
    return value >= INT8_MIN && value <= INT8_MAX;
}

int32_t price_of_argument(const Prices *prices, LLVMValueRef value)
{
    if (LLVMIsUndef(value))
        return 0;
    if (LLVMIsConstant(value) && is_small(value))
        return prices->small_constant;
    if (LLVMIsConstant(value))
        return type_kind_of(value) == LLVMIntegerTypeKind ? prices->constant : prices->symbol;
    return LLVMIsAAllocaInst(value) || bridge_is_constant_offset(value) ? prices->address
                                                                        : prices->move;
}

static int32_t price_of_immediates(const Prices *prices, LLVMValueRef instruction)
{
    int32_t bytes = 0;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        if (LLVMIsConstant(operand) && !LLVMIsUndef(operand))
            bytes += price_of_argument(prices, operand) - prices->move;
    }
    return bytes;
}

static int32_t price_of_call(const Prices *prices, LLVMValueRef call)
{
    const char *intrinsic = intrinsic_name(call);
    if (intrinsic && strncmp(intrinsic, "llvm.mem", strlen("llvm.mem")) != 0)
        return 2 * prices->operation;
    int32_t bytes = prices->call;
    /* The last argument of llvm.memcpy and its kin is only a flag. */
    for (unsigned i = 0; i + (intrinsic != NULL) < LLVMGetNumArgOperands(call); i++)
        bytes += price_of_argument(prices, LLVMGetOperand(call, i));
    return bytes;
}

int32_t price_of_instruction(const Prices *prices, LLVMValueRef instruction)
{
    if (is_call(instruction))
        return price_of_call(prices, instruction);
    if (LLVMIsACastInst(instruction))
        return LLVMIsAZExtInst(instruction) || LLVMIsASExtInst(instruction) ? prices->move : 0;
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMUnreachable:
    case LLVMFreeze:
    case LLVMExtractValue:
    case LLVMInsertValue:
    case LLVMResume:
        return 0;
    case LLVMPHI:
        return type_kind_of(instruction) == LLVMStructTypeKind ? 0 : prices->move;
    /* A jump, a move and an entry in the exception table. */
    case LLVMLandingPad:
        return prices->branch + prices->move + 4;
    case LLVMBr:
        return prices->branch;
    case LLVMSwitch:
        return (int32_t)LLVMGetNumSuccessors(instruction) * (prices->branch + prices->move);
    case LLVMLoad:
    case LLVMStore:
        return prices->access + price_of_immediates(prices, instruction);
    case LLVMGetElementPtr:
        return prices->move;
    default:
        return prices->operation + price_of_immediates(prices, instruction);
    }
}
