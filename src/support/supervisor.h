/* Runs the user's commands, and holds back Ctrl-C and its kin until the caller has tidied up. */
#ifndef TAILOR_SUPPORT_SUPERVISOR_H
#define TAILOR_SUPPORT_SUPERVISOR_H

#include "support/arena.h"
#include "support/error.h"

#include <signal.h>

typedef struct {
    sigset_t awaited;
    sigset_t original_mask;
    int interruption; /* the signal that arrived, or 0 */
} Supervisor;

typedef enum {
    JOB_UNFINISHED, /* the deadline of all jobs, or an interruption, came first */
    JOB_ENDED,
    JOB_HUNG, /* it passed its own limit */
} JobEnd;

/* A command that runs unattended, with no input. What it leaves running ends with it. */
typedef struct {
    StringList command;
    StringList environment; /* NAME=VALUE words, which replace ours */
    const char *folder;     /* NULL for ours */
    const char *log;        /* receives standard error */
    const char *output;     /* receives standard output; if NULL, the log does */
    double limit_seconds;

    JobEnd end;
    int status;         /* as waitpid gives it */
    double cpu_seconds; /* with the descendants that it waited for */
    double wall_seconds;
} Job;

void supervisor_start(Supervisor *supervisor);
/* Fails unless the command exits with status 0; `name` is what the error calls it. After an
 * interruption, all that it started has ended before this returns. */
bool supervisor_run(Supervisor *supervisor, StringList command, const char *name, Error *error);
/* Runs `width` jobs at a time, until supervisor_clock reaches `deadline`. Fails only after an
 * interruption, or if a job cannot be started. */
bool supervisor_run_jobs(Supervisor *supervisor, Job *jobs, size_t count, size_t width,
                         double deadline, Error *error);
bool supervisor_job_succeeded(const Job *job);
/* Such as "exited with status 2". */
const char *supervisor_describe_job(Arena *arena, const Job *job);
/* May wake early. Fails after an interruption. */
bool supervisor_sleep(Supervisor *supervisor, double seconds, Error *error);
/* Seconds since some moment in the past. */
double supervisor_clock(void);
/* Does not return if there was an interruption: the process ends by that signal. */
void supervisor_finish(const Supervisor *supervisor);

#endif
