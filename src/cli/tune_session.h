/* What `tailor tune` and `tailor model collect` share: their options, the first builds, trying a
 * batch of variants, and continuing after an interruption. */
#ifndef TAILOR_CLI_TUNE_SESSION_H
#define TAILOR_CLI_TUNE_SESSION_H

#include "cli/build_arguments.h"
#include "cli/tune_progress.h"
#include "tune/bench.h"
#include "tune/guardian.h"
#include "tune/journal.h"
#include "tune/slurm_trials.h"

#define SESSION_OPTIONS_HELP                                                                       \
    "  --train CMD        a shell command that gives the program typical work\n"                   \
    "  --bench CMD        a shell command to time; it must start what BUILD makes\n"               \
    "  --check CMD        a shell command that fails if the program is wrong; without it,\n"       \
    "                     the benchmark's output and exit status must never change\n"              \
    "  --clean CMD        a shell command to run before the training and final builds\n"           \
    "  --metric cpu|wall  the time to go by (default cpu)\n"                                       \
    "  --timeout SECONDS  when a run counts as hung (default 10 times the baseline's, plus 10)\n"  \
    "  --jobs N           links at a time (default: one for each core)\n"

typedef struct {
    BuildRequest build;
    BenchRequest bench;
    size_t jobs;
    const char *output;
    bool uses_slurm;
    StringList slurm_options;
} SessionRequest;

/* `options` are the command's own. */
bool session_parse(SessionRequest *request, Arena *arena, char **words, BuildOptionList options,
                   Error *error);

typedef struct {
    Arena arena;
    const SessionRequest *request;
    Builder builder;
    Workspace workspace;
    Testbed testbed;
    Guardian guardian;
    Journal journal;
    Progress progress;
    SlurmTrials *slurm; /* NULL while trials run here */
    int lock;
    double started;      /* by supervisor_clock, less the time of earlier runs */
    size_t width;        /* how many variants are built at once */
    double wave_seconds; /* to build that many */
    const Variant *kept; /* what is left in place at the end; NULL for the baseline */
} Session;

/* Builds the baseline, or finds that an interrupted run's is still good and takes over its results.
 * If there are no choices, nothing more can be done. Call session_close even if this fails. */
bool session_open(Session *session, const SessionRequest *request, FinalBuild baseline,
                  Error *error);

Variant *session_new_variant(Session *session, IndexList choices);
/* Builds and times the variants, and adds those that got a result to the journal. */
bool session_try(Session *session, VariantList batch, size_t most_pairs, double deadline,
                 Error *error);
/* Adds a variant to the journal if it has a result, or the bytes of one that has. */
bool session_record(Session *session, Variant *variant, Error *error);
/* Times variants that the journal has already, and reports those that now misbehave. */
bool session_time_again(Session *session, VariantList variants, size_t pairs, double deadline,
                        Error *error);
/* For a variant that has just been rejected: says so, and saves a plan that reproduces it. */
bool session_report_bug(Session *session, const Variant *variant, Error *error);
bool session_save(Session *session, Error *error);
/* On standard output, for the summary. */
void session_list_bugs(Session *session);

/* Leaves a working build in place, and prints `error` unless it is NULL. Does not return after an
 * interruption. */
Status session_close(Session *session, const Error *error);

#endif
