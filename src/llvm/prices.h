/* Bridge: what the target's cost model says of an instruction. */
#ifndef TAILOR_LLVM_PRICES_H
#define TAILOR_LLVM_PRICES_H

#include <llvm-c/TargetMachine.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct BridgePrices BridgePrices;

typedef enum {
    BRIDGE_PRICE_CODE_SIZE,
    BRIDGE_PRICE_LATENCY,
    BRIDGE_PRICE_THROUGHPUT,
} BridgePriceKind;

/* For the processor and features of one function. Without a machine, LLVM's generic model. */
BridgePrices *bridge_prices_create(LLVMTargetMachineRef machine, LLVMValueRef function);
void bridge_prices_destroy(BridgePrices *prices);

/* 0 where the model has no answer. */
double bridge_price(const BridgePrices *prices, LLVMValueRef instruction, BridgePriceKind kind);

LLVM_C_EXTERN_C_END

#endif
