/* The training build, the training runs and the final build, with progress and a summary. */
#ifndef TAILOR_CLI_BUILD_STEPS_H
#define TAILOR_CLI_BUILD_STEPS_H

#include "cli/command.h"
#include "support/arena.h"

typedef struct {
    StringList build;    /* a command, or a single line for the shell */
    StringList training; /* lines for the shell */
    const char *clean;   /* a line for the shell, or NULL */
} BuildRequest;

/* Prints its own errors. However it ends, no training binary is left. */
Status build_steps_run(const BuildRequest *request);

#endif
