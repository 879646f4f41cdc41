/* Starts clang with the user's arguments and Tailor's own. */
#ifndef TAILOR_CC_LAUNCH_H
#define TAILOR_CC_LAUNCH_H

#include "support/arena.h"
#include "support/error.h"

typedef struct {
    const char *program;
    StringList added;
    StringList arguments;
    StringList added_last; /* to override the user's */
} Launch;

/* Becomes clang, so returns only on failure. */
bool launch_replace(Arena *arena, const Launch *launch, Error *error);
/* Waits for clang and gives its exit status. If a signal ends clang, it ends this process too. */
bool launch_and_wait(Arena *arena, const Launch *launch, int *exit_status, Error *error);

/* The same, but survives the signal. Unless it is NULL, `output` gets all that was printed. */
bool launch_and_capture(Arena *arena, const Launch *launch, const char **output, int *exit_status,
                        Error *error);

#endif
