/* From the files of one program to its estimate. */
#ifndef TAILOR_CLI_COST_PROGRAM_H
#define TAILOR_CLI_COST_PROGRAM_H

#include "cli/cost_arguments.h"
#include "cli/diagnostics.h"

typedef struct {
    Arena arena;
    Diagnostics diagnostics;
    CostEstimate estimate;
    const FunctionCost *chosen; /* by --cfg */
} CostProgram;

/* The program must stay where it is, and be destroyed even after a failure. */
bool cost_program_create(CostProgram *program, StringList inputs, const CostArguments *arguments,
                         Error *error);
void cost_program_destroy(CostProgram *program);

#endif
