/* `tailor cost diff`. */
#ifndef TAILOR_CLI_COST_DIFF_H
#define TAILOR_CLI_COST_DIFF_H

#include "cli/command.h"
#include "cli/cost_arguments.h"

#include <stdio.h>

/* Prints nothing to `stream` unless both versions can be read. */
Status cost_diff_run(FILE *stream, Arena *arena, const CostArguments *given);

#endif
