/* Submits, lists and cancels Slurm jobs, through sbatch, squeue and scancel.
 *
 * All jobs of one client share a name, so those that a killed process left can be found again.
 */
#ifndef TAILOR_TUNE_SLURM_H
#define TAILOR_TUNE_SLURM_H

#include "support/arena.h"
#include "support/error.h"

typedef struct {
    const char *job_name;
    StringList options; /* the user's, for sbatch; they override our defaults */
} Slurm;

typedef struct {
    unsigned long id;
    const char *state; /* in Slurm's words: "PENDING", "FAILED"... */
    bool has_ended;
} SlurmJob;

typedef VECTOR(SlurmJob) SlurmJobList;

/* Fails unless sbatch would accept a job. Submits none. */
bool slurm_check(const Slurm *slurm, Error *error);
/* `command` is a batch script and its arguments. What it prints is discarded. */
bool slurm_submit(const Slurm *slurm, StringList command, unsigned long *id, Error *error);
/* Slurm forgets a job some minutes after it has ended. */
bool slurm_list(const Slurm *slurm, Arena *arena, SlurmJobList *jobs, Error *error);
bool slurm_cancel_all(const Slurm *slurm, Error *error);

#endif
