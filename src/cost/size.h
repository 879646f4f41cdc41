/* True sizes: what a definition adds to the linked program, according to the code generator.
 *
 * A call costs about a millisecond plus the time to compile the code, so batch and filter first.
 */
#ifndef TAILOR_COST_SIZE_H
#define TAILOR_COST_SIZE_H

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    LLVMTargetMachineRef machine;
    bool position_independent;
} SizeTarget;

typedef struct {
    /* Code or data with its padding, unwind and exception tables, jump tables and, for a variable,
     * the dynamic relocations of its pointers. */
    uint64_t bytes;
    uint64_t frame_bytes;
    /* Of the machine code without its relocations; 0 where the linker never folds the function. */
    uint64_t fold_hash;
} TrueSize;

/* Measures functions and variables of one module. Returns false if they cannot be compiled. */
bool size_measure(const SizeTarget *target, const LLVMValueRef *globals, size_t count,
                  TrueSize *sizes);

#endif
