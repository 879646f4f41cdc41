/* `tailor tune --slurm`: the session's trials run as jobs, and only the winner is built here. */
#ifndef TAILOR_CLI_TUNE_SLURM_H
#define TAILOR_CLI_TUNE_SLURM_H

#include "cli/tune_session.h"

/* Before the first builds: sets Session.slurm, makes sure that Slurm would take our jobs, and
 * cancels those that a killed run left, since the tree is about to change under them. */
bool tune_slurm_connect(Session *session, Error *error);
/* After them: when resuming, adds the results that the earlier run's jobs left to the journal. */
bool tune_slurm_open(Session *session, bool is_resumed, Error *error);

/* Waits until an outstanding trial is over, and gives its variant, or NULL at `deadline`. The
 * variant is unfinished if all its jobs failed. */
bool tune_slurm_next(Session *session, double deadline, Variant **variant, Error *error);

/* As session_time_again. Without a deadline, each variant must get a result. */
bool tune_slurm_time_again(Session *session, VariantList variants, size_t pairs, double deadline,
                           Error *error);

/* Builds here what a job built on its node, and makes it Session.kept. */
bool tune_slurm_keep(Session *session, const Variant *variant, Error *error);

/* Cancels the outstanding jobs, and warns if it cannot. */
void tune_slurm_cancel(Session *session);

#endif
