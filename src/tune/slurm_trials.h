/* Trials as Slurm jobs. The tree and the state folder must be on a file system that the nodes
 * share, and the tree must not change while there are jobs. */
#ifndef TAILOR_TUNE_SLURM_TRIALS_H
#define TAILOR_TUNE_SLURM_TRIALS_H

#include "support/supervisor.h"
#include "tune/slurm.h"
#include "tune/variant.h"

enum {
    SLURM_MOST_ATTEMPTS = 3,
};

typedef struct SlurmTrial SlurmTrial;

typedef struct {
    /* The caller sets these, and zeroes the rest. */
    Arena *arena;
    const Workspace *workspace;
    Supervisor *supervisor;
    const char *tree;     /* an absolute path */
    const char *excluded; /* the folder within it that jobs need no copy of: likewise */
    Slurm slurm;

    uint64_t fingerprint;
    bool has_had_result;
    const char *folder;
    const char *program;
    VECTOR(SlurmTrial *) outstanding;
    /* By supervisor_clock. */
    double submitted;
    double listed;
    double first_refusal; /* of the calls of squeue that have failed in a row, or 0 */
} SlurmTrials;

typedef enum {
    TRIAL_NO_NEWS,   /* by the deadline */
    TRIAL_FINISHED,  /* the variant has its result, which may be a rejection */
    TRIAL_RETRIED,   /* its job failed or was lost, and another one is submitted */
    TRIAL_ABANDONED, /* its last job failed too */
} TrialOutcome;

typedef struct {
    TrialOutcome outcome;
    Variant *variant;
    const char *failure; /* of a job */
} TrialNews;

/* `earlier` receives the results that jobs left for a baseline with this fingerprint. If it is
 * NULL, they are discarded. */
bool slurm_trials_open(SlurmTrials *trials, uint64_t fingerprint, VariantList *earlier,
                       Error *error);
/* A confirmation runs all its pairs, and its result is not for a later run. */
bool slurm_trials_start(SlurmTrials *trials, Variant *variant, size_t most_pairs,
                        bool is_confirmation, Error *error);
/* Requires an outstanding trial. Fails after an interruption. */
bool slurm_trials_wait(SlurmTrials *trials, double deadline, TrialNews *news, Error *error);
/* Ends all outstanding trials. Works after an interruption too. */
bool slurm_trials_cancel(SlurmTrials *trials, Error *error);

#endif
