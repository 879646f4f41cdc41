/* Progress on standard error. A terminal shows one line that changes; a log gets one for each step.
 */
#ifndef TAILOR_CLI_TUNE_PROGRESS_H
#define TAILOR_CLI_TUNE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    PROGRESS_STEP_BYTES = 160,
};

typedef struct {
    double end; /* by supervisor_clock: when the work should be done, or 0 if that is unknown */
    char step[PROGRESS_STEP_BYTES];
    bool is_line_open;
} Progress;

void progress_step(Progress *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* A BenchRule's on_round, whose context is a Progress. */
void progress_round(void *progress, size_t round, size_t variants);
/* Call before printing anything else. */
void progress_clear(Progress *progress);
/* A line that stays. */
void progress_say(Progress *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
