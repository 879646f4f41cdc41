/* The command line of a command that turns IR files into one IR file. */
#ifndef TAILOR_CLI_IR_ARGUMENTS_H
#define TAILOR_CLI_IR_ARGUMENTS_H

#include "pipeline/options.h"

typedef struct {
    StringList inputs;  /* "-" is standard input */
    const char *output; /* "-" is standard output */
    bool textual;
    bool remarks;
    Options options;
} IrArguments;

/* `arguments->options` comes in holding the command's defaults. Failure is wrong usage. */
bool ir_arguments_parse(IrArguments *arguments, Arena *arena, char **words, Error *error);
void ir_arguments_print_help(void);

#endif
