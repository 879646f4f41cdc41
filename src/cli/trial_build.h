/* Builds and runs a small program in a scratch folder, to prove that a wrapper works. */
#ifndef TAILOR_CLI_TRIAL_BUILD_H
#define TAILOR_CLI_TRIAL_BUILD_H

#include "support/error.h"

typedef enum {
    TRIAL_PASSED,
    TRIAL_NO_SCRATCH_FOLDER,
    TRIAL_BUILD_FAILED,
    TRIAL_WRONG_RESULT, /* the plugin did not run, or the program misbehaved */
} TrialResult;

/* `extension` picks the language: "c" or "cpp". The error may span several lines. */
TrialResult trial_build_run(const char *compiler, const char *extension, Error *error);

#endif
