/* Runs: equal stretches of straight code in different blocks of one function, and their fusion. */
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

/* Runs with the same shapes, and where control goes after them. */
typedef struct {
    const Run *runs;
    uint32_t run_count;
    /* NULL if the runs end in terminators with the same successors. Otherwise each is in an arm of
     * this branch or switch, which is repeated after the fused code. */
    LLVMValueRef choice;
} Fusion;

/* An estimate of the bytes saved. Returns false if the runs cannot be fused. */
bool runs_weigh(const Prices *prices, const Fusion *fusion, int32_t *gain);
/* For a fusion that has been weighed. Returns the block that holds the fused code. */
LLVMBasicBlockRef runs_fuse(Rules *rules, const Fusion *fusion);

#endif
