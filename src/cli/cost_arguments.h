/* The command line of `tailor cost` and `tailor cost diff`. */
#ifndef TAILOR_CLI_COST_ARGUMENTS_H
#define TAILOR_CLI_COST_ARGUMENTS_H

#include "cost/cost.h"

typedef enum {
    VIEW_TABLE,
    VIEW_JSON,
    VIEW_CFG,
    VIEW_CALL_GRAPH,
    VIEW_METHODS,
} CostView;

typedef struct {
    char **words;
    bool compares; /* `diff`: the first input is the old program */
    StringList inputs;
    StringList compiler_flags;
    const char *profile; /* or NULL */
    const char *output;  /* "-" is standard output */
    CostView view;
    const char *cfg_function;
    size_t top;                /* how many rows or nodes to show */
    double fail_above_percent; /* infinite unless given */
    CostSettings settings;
} CostArguments;

/* `settings` holds where the command line is silent. Failure is wrong usage. */
bool cost_arguments_parse(CostArguments *arguments, Arena *arena, char **words,
                          CostSettings settings, Error *error);

#endif
