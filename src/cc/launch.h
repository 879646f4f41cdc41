/* Starts clang with the user's arguments and Tailor's own. */
#ifndef TAILOR_CC_LAUNCH_H
#define TAILOR_CC_LAUNCH_H

#include "support/arena.h"
#include "support/error.h"

typedef struct {
    const char *program;
    StringList added;
    StringList arguments;
} Launch;

/* Becomes clang, so returns only on failure. */
bool launch_replace(Arena *arena, const Launch *launch, Error *error);
/* Waits for clang and gives its exit status. If a signal ends clang, it ends this process too. */
bool launch_and_wait(Arena *arena, const Launch *launch, int *exit_status, Error *error);

#endif
