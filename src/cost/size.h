/* True sizes: what a definition adds to the linked program, according to the code generator.
 *
 * A call costs about a millisecond plus the time to compile the code, so batch and filter first.
 * Large calls use several threads. Sizes are remembered by the code itself, so a function that is
 * unchanged, or equal to a copy that was measured, is not compiled again.
 */
#ifndef TAILOR_COST_SIZE_H
#define TAILOR_COST_SIZE_H

#include "support/map.h"

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    /* Code or data with its padding, unwind and exception tables, jump tables and, for a variable,
     * the dynamic relocations of its pointers. */
    uint64_t bytes;
    uint64_t frame_bytes;
    /* Of the machine code without its relocations; 0 where the linker never folds the function. */
    uint64_t fold_hash;
} TrueSize;

typedef struct {
    Arena arena; /* holds this struct */
    LLVMTargetMachineRef machine;
    bool position_independent;
    uint32_t threads;
    LLVMTargetMachineRef *machines; /* one for each thread, made when first needed */
    Map by_key;
    VECTOR(TrueSize) known;
    uint64_t compiled_work; /* so far; budgets count this, since they must not read a clock */
} Sizer;

/* Takes over the machine. With 0 threads it uses every core. */
Sizer *sizer_create(LLVMTargetMachineRef machine, bool position_independent, uint32_t threads);
void sizer_destroy(Sizer *sizer);
/* Measures functions and variables of one module. Returns false if they cannot be compiled. */
bool size_measure(Sizer *sizer, const LLVMValueRef *globals, size_t count, TrueSize *sizes);
/* The total for functions that are compiled as one object, on one thread. It is not remembered, so
 * this is the one way to measure once the code generator's options have been changed. */
bool size_measure_together(Sizer *sizer, const LLVMValueRef *functions, size_t count,
                           uint64_t *bytes);
/* Whether measuring the function would cost nothing. */
bool size_is_known(const Sizer *sizer, LLVMValueRef function);
/* The bytes of its local variables of fixed size, before any share a place. */
uint64_t size_of_locals(LLVMValueRef function);
/* What compiling a definition costs, in instructions. */
uint64_t size_work(LLVMValueRef global);

#endif
