/* What `tailor tune` was asked to do. */
#ifndef TAILOR_CLI_TUNE_REQUEST_H
#define TAILOR_CLI_TUNE_REQUEST_H

#include "cli/tune_session.h"

typedef struct {
    SessionRequest session;
    double budget_seconds;
    bool is_exhaustive;
    size_t top; /* search only so many of the choices; 0 for all */
} TuneRequest;

#endif
