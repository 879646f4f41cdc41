/* A process that puts the baseline back if ours ends without saying so, as after SIGKILL. */
#ifndef TAILOR_TUNE_GUARDIAN_H
#define TAILOR_TUNE_GUARDIAN_H

#include "tune/testbed.h"

/* A zeroed Guardian has not been started. */
typedef struct {
    bool is_started;
    int socket;
} Guardian;

/* The baseline must be in the store, and stay there until guardian_dismiss. */
bool guardian_start(Guardian *guardian, Testbed *testbed, Error *error);
/* Returns once it has ended without changing anything. */
void guardian_dismiss(Guardian *guardian);

#endif
