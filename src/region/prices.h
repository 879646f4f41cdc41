/* Rough sizes in bytes, which rank candidates. The code generator has the last word. */
#ifndef TAILOR_REGION_PRICES_H
#define TAILOR_REGION_PRICES_H

#include "merge/target.h"

typedef struct {
    int32_t operation;
    int32_t access; /* a load or a store */
    int32_t branch;
    int32_t call;
    int32_t move;
    int32_t address;        /* of a slot or a field, into a register */
    int32_t symbol;         /* its address, into a register */
    int32_t small_constant; /* into a register */
    int32_t constant;
    int32_t stack_argument; /* more than one in a register */
    int32_t function;       /* entering and leaving one that makes calls */
    int32_t unwind_entry;
    uint32_t real_results; /* how many come back in registers other than x87's */
} Prices;

Prices prices_for(const Target *target);
/* Of putting a value into a given register. */
int32_t price_of_argument(const Prices *prices, LLVMValueRef value);
/* Of an instruction that is not silent, with its arguments and immediates. */
int32_t price_of_instruction(const Prices *prices, LLVMValueRef instruction);

#endif
