/* One variant, built, checked and timed against the baseline by another process:
 *
 *     tailor tune-trial STATE-FOLDER PLAN RESULT [MOST-PAIRS [all]]
 *
 * It runs in the root of a private copy of the tree, and replaces the products there. It only reads
 * the state folder (Workspace.folder), which need not be in the copy. variant_plan_write makes
 * PLAN.
 *
 * It exits with 0 once RESULT is written, also for a variant that it rejects. Any other status says
 * nothing about the variant, so the trial may be run again.
 */
#ifndef TAILOR_TUNE_TRIAL_H
#define TAILOR_TUNE_TRIAL_H

#include "support/supervisor.h"
#include "tune/variant.h"

#define TRIAL_ALL_PAIRS_WORD "all"

typedef struct {
    const char *state_folder;
    const char *plan;
    const char *result; /* written atomically */
    size_t most_pairs;
    bool runs_all_pairs; /* as a confidence interval requires */
} TrialRequest;

bool trial_perform(const TrialRequest *request, Supervisor *supervisor, Error *error);
/* The variant is timed, rejected, or a duplicate of the baseline. Its files went with the copy:
 * testbed_build makes them again. */
bool trial_read_result(Arena *arena, const Workspace *workspace, const char *path, Variant *variant,
                       Error *error);

#endif
