/* Runs: equal stretches of straight code in different blocks of one function. */
#ifndef TAILOR_REGION_RUNS_H
#define TAILOR_REGION_RUNS_H

#include "merge/shape.h"
#include "region/prices.h"
#include "llvm/walk.h"

typedef struct {
    LLVMValueRef instruction;
    uint32_t *positions; /* of the operands that may differ */
    uint32_t operand_count;
    uint32_t shape;
    int32_t bytes;
} Line;

typedef struct {
    const Line *lines;
    uint32_t count;
} Run;

typedef struct {
    Arena *arena;
    Rules *rules;
    const Prices *prices;
    KeyTable keys;
    Key key;
    Shaper shaper;
} RunReader;

/* The reader must stay where it is. */
void runs_start_reading(RunReader *reader, Arena *arena, Rules *rules, const Prices *prices,
                        const Target *target);
/* The block's instructions after the last that must stay, up to its terminator. Constant offsets
 * are left out. */
Run runs_read(RunReader *reader, LLVMBasicBlockRef block);

#endif
