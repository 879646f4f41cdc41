/* A trial is over when its result file appears. Slurm is asked only to learn that none will. */
#include "tune/slurm_trials.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/words.h"
#include "tune/testbed.h"
#include "tune/trial.h"
#include "tune/variant_plan.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Constant: all that varies comes as arguments. When Slurm ends a job, it signals every process,
 * and a benchmark that dies of that must not pass for a variant that crashed. So the trap comes
 * before the result gets its name. */
static const char JOB_SCRIPT[] =
    "#!/bin/bash\n"
    "tailor=$1 tree=$2 excluded=$3 state=$4 trial=$5 log=$6\n"
    "shift 6\n"
    "exec >\"$log\" 2>&1 || exit\n"
    "set -e -o pipefail\n"
    "copy=$(mktemp -d -t tailor-trial.XXXXXX)\n"
    "trap 'cd /; chmod -R u+rwX \"$copy\" || true; rm -rf \"$copy\"' EXIT\n"
    "trap 'exit 1' TERM INT HUP\n"
    "cd \"$tree\"\n"
    /* The status 1 means that a file changed meanwhile, as the user's log of this run may. */
    "{ tar -cf - --format=posix --ignore-failed-read --anchored --no-wildcards --no-unquote \\\n"
    "    --exclude=\"$excluded\" . || [ $? = 1 ]; } | (cd \"$copy\" && tar -xpf - "
    "--no-same-owner)\n"
    "cd \"$copy\"\n"
    "\"$tailor\" tune-trial \"$state\" \"$trial.plan\" \"$log.part\" \"$@\"\n"
    "mv \"$log.part\" \"$trial.result\"\n";

#define CONFIRMATION_PREFIX "confirm-"

static const double RESULT_POLL_SECONDS = 0.2;
/* Slurm's manual asks that its controller be spared, and only failures wait for a listing. Many
 * come at a job's start, so the pause grows with the time since the latest submission. */
static const double SHORTEST_LISTING_SECONDS = 1;
static const double LONGEST_LISTING_SECONDS = 30;
static const double LISTING_SHARE = 0.2;
/* By default, an NFS client may take this long to see a new file. */
static const double FILE_DELAY_SECONDS = 60;
/* A backup controller takes over after two minutes, by default. */
static const double LONGEST_REFUSAL_SECONDS = 300;

struct SlurmTrial {
    Variant *variant;
    const char *stem; /* of the paths of its plan, logs and result */
    size_t most_pairs;
    bool is_confirmation;
    unsigned attempts;
    /* Of the latest attempt. */
    unsigned long job;
    const char *log;
    const char *end; /* Slurm's state, once the job is over */
    double overdue;  /* then, when its result is given up on */
};

static const char *script_path(const SlurmTrials *trials)
{
    return arena_format(trials->arena, "%s/job.sh", trials->folder);
}

static bool has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

/* Everything else in the folder is stale, but for the logs of this baseline's jobs. */
static bool take_over_results(SlurmTrials *trials, VariantList *earlier, Error *error)
{
    StringList paths = {0};
    if (!folder_list_files(trials->arena, trials->folder, &paths, error))
        return false;
    const char *prefix = arena_format(trials->arena, "%016" PRIx64, trials->fingerprint);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        bool is_current = earlier && word_after(file_base_name(path), prefix);
        Variant *variant = ARENA_NEW(trials->arena, Variant, 1);
        Error ignored; /* the variant can be tried again */
        if (is_current && has_suffix(path, ".result") &&
            trial_read_result(trials->arena, trials->workspace, path, variant, &ignored))
            VECTOR_PUSH(trials->arena, earlier, variant);
        else if (!is_current || !has_suffix(path, ".log"))
            unlink(path);
    }
    return true;
}

bool slurm_trials_open(SlurmTrials *trials, uint64_t fingerprint, VariantList *earlier,
                       Error *error)
{
    Arena *arena = trials->arena;
    trials->fingerprint = fingerprint;
    trials->folder = arena_format(arena, "%s/slurm", trials->workspace->folder);
    trials->program = realpath("/proc/self/exe", ARENA_NEW(arena, char, PATH_MAX));
    if (!trials->program)
        return error_set(error, "cannot find the running program: %s", strerror(errno));
    return file_create_folder(trials->folder, error) && take_over_results(trials, earlier, error) &&
           file_write(script_path(trials), JOB_SCRIPT, strlen(JOB_SCRIPT), error);
}

static bool submit(SlurmTrials *trials, SlurmTrial *trial, Error *error)
{
    Arena *arena = trials->arena;
    trial->attempts++;
    trial->log = arena_format(arena, "%s-%u.log", trial->stem, trial->attempts);
    trial->end = NULL;
    trials->submitted = supervisor_clock();
    unlink(trial->log);
    const char *within_tree = word_after(trials->excluded, trials->tree);
    const char *words[] = {
        script_path(trials),
        trials->program,
        trials->tree,
        within_tree ? arena_format(arena, ".%s", within_tree) : trials->excluded,
        trials->workspace->folder,
        trial->stem,
        trial->log,
        arena_format(arena, "%zu", trial->most_pairs),
        TRIAL_ALL_PAIRS_WORD,
    };
    StringList command = {.items = words, .count = COUNT_OF(words) - !trial->is_confirmation};
    return slurm_submit(&trials->slurm, command, &trial->job, error);
}

bool slurm_trials_start(SlurmTrials *trials, Variant *variant, size_t most_pairs,
                        bool is_confirmation, Error *error)
{
    Arena *arena = trials->arena;
    SlurmTrial *trial = ARENA_NEW(arena, SlurmTrial, 1);
    *trial = (SlurmTrial){
        .variant = variant,
        .stem = arena_format(arena, "%s/%s%016" PRIx64 "-%016" PRIx64, trials->folder,
                             is_confirmation ? CONFIRMATION_PREFIX : "", trials->fingerprint,
                             variant_key(variant->choices)),
        .most_pairs = most_pairs,
        .is_confirmation = is_confirmation,
    };
    unlink(arena_format(arena, "%s.result", trial->stem));
    /* First, so that a job which sbatch submits although it fails is cancelled too. */
    VECTOR_PUSH(arena, &trials->outstanding, trial);
    return variant_plan_write(arena_format(arena, "%s.plan", trial->stem), trials->workspace,
                              variant->choices, error) &&
           submit(trials, trial, error);
}

static void note_end(SlurmTrials *trials, SlurmTrial *trial, SlurmJobList jobs)
{
    const char *end = "lost";
    for (size_t i = 0; i < jobs.count; i++)
        if (jobs.items[i].id == trial->job)
            end = jobs.items[i].has_ended ? jobs.items[i].state : NULL;
    if (!end || trial->end)
        return;
    trial->end = arena_string(trials->arena, end, strlen(end));
    trial->overdue = supervisor_clock() + (strcmp(end, "COMPLETED") == 0 ? FILE_DELAY_SECONDS : 0);
}

/* Jobs go on while the controller does not answer, so that is no failure at first. */
static bool note_ends(SlurmTrials *trials, Error *error)
{
    double now = supervisor_clock();
    double pause = MAX(LISTING_SHARE * (now - trials->submitted), SHORTEST_LISTING_SECONDS);
    if (now < trials->listed + MIN(pause, LONGEST_LISTING_SECONDS))
        return true;
    Arena scratch = {0};
    SlurmJobList jobs = {0};
    bool answered = slurm_list(&trials->slurm, &scratch, &jobs, error);
    for (size_t i = 0; answered && i < trials->outstanding.count; i++)
        note_end(trials, trials->outstanding.items[i], jobs);
    arena_release(&scratch);
    trials->listed = supervisor_clock();
    if (answered || trials->first_refusal == 0)
        trials->first_refusal = answered ? 0 : now;
    return answered || now - trials->first_refusal < LONGEST_REFUSAL_SECONDS;
}

static const char *describe_failure(const SlurmTrials *trials, const SlurmTrial *trial)
{
    Arena *arena = trials->arena;
    const char *text = arena_format(arena, "Slurm job %lu ended as %s", trial->job, trial->end);
    if (access(trial->log, F_OK) != 0)
        return arena_format(arena, "%s, and left no log in '%s', which the nodes must share", text,
                            trials->folder);
    const char *shorter = word_after(trial->log, arena_format(arena, "%s/", trials->tree));
    return arena_format(arena, "%s (see '%s')", testbed_quote_log(arena, text, trial->log),
                        shorter ? shorter : trial->log);
}

static bool check_trial(SlurmTrials *trials, SlurmTrial *trial, TrialNews *news, Error *error)
{
    Arena scratch = {0};
    const char *result = arena_format(&scratch, "%s.result", trial->stem);
    bool ok = true;
    if (access(result, F_OK) == 0) {
        *news = (TrialNews){TRIAL_FINISHED, trial->variant, NULL};
        trials->has_had_result = true;
        ok = trial_read_result(trials->arena, trials->workspace, result, trial->variant, error);
    } else if (trial->end && supervisor_clock() >= trial->overdue) {
        bool retries = trial->attempts < SLURM_MOST_ATTEMPTS;
        *news = (TrialNews){retries ? TRIAL_RETRIED : TRIAL_ABANDONED, trial->variant,
                            describe_failure(trials, trial)};
        ok = !retries || submit(trials, trial, error);
    }
    arena_release(&scratch);
    return ok;
}

bool slurm_trials_wait(SlurmTrials *trials, double deadline, TrialNews *news, Error *error)
{
    *news = (TrialNews){0};
    for (;;) {
        if (!note_ends(trials, error))
            return false;
        SlurmTrial **outstanding = trials->outstanding.items;
        for (size_t i = 0; i < trials->outstanding.count; i++) {
            if (!check_trial(trials, outstanding[i], news, error))
                return false;
            if (news->outcome == TRIAL_FINISHED || news->outcome == TRIAL_ABANDONED)
                outstanding[i] = outstanding[--trials->outstanding.count];
            if (news->outcome != TRIAL_NO_NEWS)
                return true;
        }
        if (supervisor_clock() >= deadline)
            return true;
        if (!supervisor_sleep(trials->supervisor, RESULT_POLL_SECONDS, error))
            return false;
    }
}

bool slurm_trials_cancel(SlurmTrials *trials, Error *error)
{
    trials->outstanding.count = 0;
    return slurm_cancel_all(&trials->slurm, error);
}
