/* Runs the user's commands, and holds back Ctrl-C and its kin until the caller has tidied up. */
#ifndef TAILOR_CLI_SUPERVISOR_H
#define TAILOR_CLI_SUPERVISOR_H

#include "support/arena.h"
#include "support/error.h"

#include <signal.h>

typedef struct {
    sigset_t awaited;
    sigset_t original_mask;
    int interruption; /* the signal that arrived, or 0 */
} Supervisor;

void supervisor_start(Supervisor *supervisor);
/* Fails unless the command exits with status 0; `name` is what the error calls it. After an
 * interruption, all that it started has ended before this returns. */
bool supervisor_run(Supervisor *supervisor, StringList command, const char *name, Error *error);
/* Does not return if there was an interruption: the process ends by that signal. */
void supervisor_finish(const Supervisor *supervisor);

#endif
