#include "cli/tune_slurm.h"

#include "cli/message.h"
#include "support/file.h"
#include "support/hash.h"

#include <inttypes.h>
#include <math.h>

bool tune_slurm_connect(Session *session, Error *error)
{
    Arena *arena = &session->arena;
    const Builder *builder = &session->builder;
    Slurm slurm = {
        arena_format(arena, "tailor-%08" PRIx32, (uint32_t)hash_string(0, builder->folder)),
        session->request->slurm_options,
    };
    Error cause;
    if (!slurm_check(&slurm, &cause) || !slurm_cancel_all(&slurm, &cause))
        return error_set(error, "cannot use Slurm: %s", cause.message);
    session->slurm = ARENA_NEW(arena, SlurmTrials, 1);
    *session->slurm = (SlurmTrials){
        .arena = arena,
        .workspace = &session->workspace,
        .supervisor = session->testbed.supervisor,
        .tree = builder->search.tree,
        .excluded = file_folder(arena, builder->folder),
        .slurm = slurm,
    };
    return true;
}

static bool is_in_journal(const Session *session, const Variant *variant)
{
    VariantList known = session->journal.variants;
    for (size_t i = 0; i < known.count; i++)
        if (variant_key(known.items[i]->choices) == variant_key(variant->choices))
            return true;
    return false;
}

bool tune_slurm_open(Session *session, bool is_resumed, Error *error)
{
    VariantList earlier = {0};
    if (!slurm_trials_open(session->slurm, session->journal.fingerprint,
                           is_resumed ? &earlier : NULL, error))
        return false;
    size_t known = session->journal.variants.count;
    for (size_t i = 0; i < earlier.count; i++)
        if (!is_in_journal(session, earlier.items[i]) &&
            !session_record(session, earlier.items[i], error))
            return false;
    size_t found = session->journal.variants.count - known;
    if (found)
        progress_say(&session->progress, "found %zu more result%s of the earlier run's jobs", found,
                     message_plural(found));
    return session_save(session, error);
}

bool tune_slurm_next(Session *session, double deadline, Variant **variant, Error *error)
{
    TrialNews news;
    do {
        if (!slurm_trials_wait(session->slurm, deadline, &news, error))
            return false;
        if (news.outcome == TRIAL_RETRIED)
            progress_say(&session->progress, "%s; submitted it again", news.failure);
    } while (news.outcome == TRIAL_RETRIED);

    *variant = news.variant;
    if (news.outcome != TRIAL_ABANDONED)
        return true;
    /* Then the cause is more likely in the setup than in one node, and waiting would not help. */
    if (!session->slurm->has_had_result)
        return error_set(error, "no job has worked, and one trial failed %d times: %s",
                         SLURM_MOST_ATTEMPTS, news.failure);
    progress_say(&session->progress, "warning: gave up a trial that failed %d times: %s",
                 SLURM_MOST_ATTEMPTS, news.failure);
    return true;
}

/* `fresh` is left unfinished where there was no result. */
static bool run_again(Session *session, Variant *fresh, size_t count, size_t pairs, double deadline,
                      Error *error)
{
    SlurmTrials *slurm = session->slurm;
    size_t started = 0;
    Variant *ended = fresh;
    while (ended && (started < count || slurm->outstanding.count > 0)) {
        bool has_room = started < count && slurm->outstanding.count < session->request->jobs;
        if (has_room ? !slurm_trials_start(slurm, &fresh[started++], pairs, true, error)
                     : !tune_slurm_next(session, deadline, &ended, error))
            return false;
    }
    tune_slurm_cancel(session);
    return true;
}

bool tune_slurm_time_again(Session *session, VariantList variants, size_t pairs, double deadline,
                           Error *error)
{
    Variant *fresh = ARENA_NEW(&session->arena, Variant, variants.count);
    for (size_t i = 0; i < variants.count; i++)
        fresh[i].choices = variants.items[i]->choices;
    if (!run_again(session, fresh, variants.count, pairs, deadline, error))
        return false;
    for (size_t i = 0; i < variants.count; i++) {
        if (fresh[i].state != VARIANT_UNFINISHED)
            *variants.items[i] = fresh[i];
        else if (isinf(deadline))
            return error_set(error, "no job could confirm the best variant; the same command "
                                    "continues from here");
        if (fresh[i].state == VARIANT_REJECTED && !session_report_bug(session, &fresh[i], error))
            return false;
    }
    return session_save(session, error);
}

bool tune_slurm_keep(Session *session, const Variant *variant, Error *error)
{
    progress_step(&session->progress, "building the best here");
    Variant *built = session_new_variant(session, variant->choices);
    if (!testbed_build(&session->testbed, (VariantList){.items = &built, .count = 1}, INFINITY,
                       error))
        return false;
    if (built->state != VARIANT_BUILT)
        return error_set(error, "cannot build here the variant that the nodes built: %s",
                         built->problem);
    if (!variant_same_bytes(&session->workspace, built, variant))
        progress_say(&session->progress, "warning: the best variant has other bytes here than on "
                                         "its node, perhaps because it records the build's path");
    built->change = variant->change;
    session->kept = built;
    return true;
}

void tune_slurm_cancel(Session *session)
{
    Error error;
    if (!session->slurm || !session->slurm->outstanding.count)
        return;
    progress_say(&session->progress, "cancelling the unfinished Slurm jobs");
    if (!slurm_trials_cancel(session->slurm, &error))
        progress_say(&session->progress, "warning: %s; end the jobs with scancel --name=%s",
                     error.message, session->slurm->slurm.job_name);
}
