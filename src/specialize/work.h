/* How long code runs, from its block counts, in units of one simple instruction. */
#ifndef TAILOR_SPECIALIZE_WORK_H
#define TAILOR_SPECIALIZE_WORK_H

#include "support/map.h"
#include "llvm/flow.h"

typedef struct {
    double work;    /* of one call, without its callees */
    uint64_t bytes; /* a guess at its machine code */
} OwnWork;

typedef struct {
    double total; /* of the whole training */
    uint64_t bytes;
    uint64_t instructions;
    Map index;
    size_t function_count;
    double *in_training;  /* each function's own part of the total */
    double *with_callees; /* of one call to each function */
} ProgramWork;

OwnWork work_of_function(LLVMValueRef function);
ProgramWork work_of_program(Arena *arena, LLVMModuleRef module);
/* Of one execution, with all that it calls directly. */
double work_of_block(const ProgramWork *program, LLVMBasicBlockRef block);
uint64_t work_count_instructions(LLVMBasicBlockRef block);

#endif
