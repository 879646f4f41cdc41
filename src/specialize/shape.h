/* The measures of one function that Table 2 of the RIFS paper lists. */
#ifndef TAILOR_SPECIALIZE_SHAPE_H
#define TAILOR_SPECIALIZE_SHAPE_H

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef enum {
    OPCODES_MEMORY,
    OPCODES_BRANCH,
    OPCODES_CALL,
    OPCODES_COMPARE,
    OPCODES_MULTIPLY, /* and shifts */
    OPCODES_DIVIDE,
    OPCODES_FLOAT,
    OPCODES_ADDRESS,
    OPCODES_OTHER,
    OPCODE_CLASSES,
} OpcodeClass;

/* Frequencies are for one entry to the function. */
typedef struct {
    double blocks;
    double edges;
    double loops;
    double max_frequency;
    double mean_frequency;
    double hot_blocks[3]; /* with at least 75%, 50% and 25% of the highest frequency */
    double instructions;
    double opcodes[OPCODE_CLASSES];
    double work;
    double vector_share; /* of the executed instructions */
} CodeShape;

/* What depends on the values that a copy has as constants. */
typedef struct {
    double instructions;
    double opcodes[OPCODE_CLASSES];
    double loop_bounds;
} Dependents;

CodeShape shape_measure(LLVMValueRef function);
/* The two functions must differ only in those constants. */
Dependents shape_find_dependents(LLVMValueRef generic, LLVMValueRef special);
/* Whether a loop's exit depends on the parameter, through arithmetic alone. */
bool shape_bounds_loop(LLVMValueRef parameter);

#endif
