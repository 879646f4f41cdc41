/* To continue, the build is run again with the saved profile. Its bytes then tell whether anything
 * that matters has changed: sources, libraries, flags or Tailor itself.
 */
#include "cli/tune_session.h"

#include "cli/link_reports.h"
#include "cli/message.h"
#include "cli/tune_slurm.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/text.h"
#include "support/words.h"
#include "tune/baseline.h"
#include "tune/choices.h"
#include "tune/store.h"
#include "tune/variant_plan.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    MOST_JOBS = 1024,
    /* A modest share of a cluster, and few enough for the search to learn between jobs. */
    DEFAULT_SLURM_JOBS = 8,
};

bool session_parse(SessionRequest *request, Arena *arena, char **words, BuildOptionList options,
                   Error *error)
{
    const char *metric = NULL;
    const BuildOption shared[] = {
        {"--bench", .text = &request->bench.bench},
        {"--check", .text = &request->bench.check},
        {"--metric", .text = &metric},
        {"--timeout", .seconds = &request->bench.timeout_seconds},
        {"--jobs", .count = &request->jobs},
        {"-o", .text = &request->output},
    };
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        VECTOR_PUSH(arena, &options, shared[i]);
    if (!build_arguments_parse(&request->build, arena, words, options, error))
        return false;
    if (!request->jobs)
        request->jobs = request->uses_slurm ? DEFAULT_SLURM_JOBS : parallel_cores();
    request->jobs = MIN(request->jobs, MOST_JOBS);
    request->bench.by_wall_clock = metric && strcmp(metric, "wall") == 0;
    if (metric && !request->bench.by_wall_clock && strcmp(metric, "cpu") != 0)
        return error_set(error, "--metric is cpu or wall, not '%s'", metric);
    if (!request->bench.bench)
        return error_set(error, "no benchmark given; add --bench CMD");
    return request->output || error_set(error, "no output given; add -o FILE");
}

static const char *short_path(const Session *session, const char *path)
{
    const char *tree = session->builder.search.tree;
    return strcmp(path, tree) == 0 ? "." : message_short_path(path, tree);
}

static StringList short_paths(Session *session, StringList paths)
{
    StringList shorter = {0};
    for (size_t i = 0; i < paths.count; i++)
        VECTOR_PUSH(&session->arena, &shorter, short_path(session, paths.items[i]));
    return shorter;
}

/* Other commands get another folder, so they never take over these results. */
static const char *state_folder(Session *session, FinalBuild baseline)
{
    Arena *arena = &session->arena;
    const SessionRequest *request = session->request;
    uint64_t hash = hash_string(request->bench.by_wall_clock, request->bench.bench);
    hash = hash_string(hash, request->bench.check ? request->bench.check : "");
    hash = hash_string(hash, request->build.clean ? request->build.clean : "");
    hash = hash_string(hash, words_join(arena, request->build.training));
    hash = hash_string(hash, words_join(arena, session->builder.user_settings));
    return arena_format(arena, "%s/%s-%08" PRIx32, session->builder.folder,
                        baseline == FINAL_WITH_CHOICES ? "tune" : "collect", (uint32_t)hash);
}

/* Two runs would swap each other's variants. Some file systems have no locks. */
static bool lock_build(Session *session, Error *error)
{
    if (!file_create_folder(session->builder.folder, error))
        return false;
    session->lock = open(session->builder.folder, O_RDONLY | O_CLOEXEC);
    return session->lock < 0 || flock(session->lock, LOCK_EX | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK ||
           error_set(error, "another tailor is timing this build; wait for it, or stop it");
}

/* Forgets the workspace, and keeps those of `outputs` that exist as its baseline. */
static bool keep_outputs(Session *session, StringList outputs, Error *error)
{
    const char *folder = session->workspace.folder;
    workspace_release(&session->workspace);
    session->workspace.folder = folder;
    StringList existing = {0};
    for (size_t i = 0; i < outputs.count; i++)
        if (access(outputs.items[i], F_OK) == 0)
            VECTOR_PUSH(&session->arena, &existing, outputs.items[i]);
    session->testbed.placed = NULL;
    return baseline_keep(&session->testbed, short_paths(session, existing), error);
}

static bool describe_build(Session *session, Error *error)
{
    const Builder *builder = &session->builder;
    Workspace *workspace = &session->workspace;
    workspace->request = session->request->bench;
    workspace->build = builder->recipe.build;
    workspace->forced_build = builder->recipe.forced_build;
    workspace->settings = builder->user_settings;
    if (builder->request->clean)
        workspace->clean = words_for_shell(&workspace->arena, builder->request->clean);

    LinkRecordList records = {0};
    FileContents profile;
    if (!link_record_read_all(&workspace->arena, builder->link_records, &records, error) ||
        !choices_gather(workspace, builder->final_reports, records, error) ||
        !file_read(&session->arena, builder->profile_path, &profile, error))
        return false;
    for (size_t i = 0; i < workspace->links.count; i++) {
        LinkRecord *link = &workspace->links.items[i];
        link->folder = short_path(session, link->folder);
        link->output = short_path(session, link->output);
    }
    folder_remove(session->testbed.scratch);
    return file_create_folder(session->testbed.scratch, error) &&
           file_write(workspace_profile(&session->arena, workspace->folder), profile.bytes,
                      profile.size, error) &&
           store_hash_file(builder->profile_path, &session->journal.profile_hash, error);
}

static bool reproduce_baseline(Session *session, Error *error)
{
    Workspace *workspace = &session->workspace;
    size_t count = workspace->choices.count;
    progress_say(&session->progress, "found %zu choice%s; repeating the baseline's link", count,
                 message_plural(count));
    StringList linked = link_reports_outputs(&session->arena, session->builder.final_reports);
    bool is_stable;
    if (!baseline_reproduce(&session->testbed, short_paths(session, linked), &is_stable, error))
        return false;
    if (!is_stable)
        message_warning("building again gave other bytes, so -ftailor-plan will reproduce the "
                        "specializations but perhaps not the exact file");
    if (!workspace->repeats_links)
        progress_say(&session->progress, "the links alone do not make what the build makes, so "
                                         "each variant runs the build again");
    session->journal.fingerprint = choices_hash(workspace);
    for (size_t i = 0; is_stable && i < workspace->products.count; i++)
        session->journal.fingerprint =
            hash_add(session->journal.fingerprint, workspace->products.items[i].baseline_hash);
    return true;
}

static bool build_baseline(Session *session, FinalBuild baseline, Error *error)
{
    Builder *builder = &session->builder;
    double started = supervisor_clock();
    if (!builder_build(builder, baseline, error))
        return false;
    double seconds = supervisor_clock() - started;
    session->journal = (Journal){.outputs = builder->expected};
    if (!keep_outputs(session, builder->expected, error) || !describe_build(session, error))
        return false;
    session->workspace.build_seconds = seconds;
    return !session->workspace.choices.count || reproduce_baseline(session, error);
}

static bool resume(Session *session, FinalBuild baseline, bool *is_resumed, Error *error)
{
    Arena *arena = &session->arena;
    const char *folder = session->workspace.folder;
    Journal saved;
    json_t *json = journal_open(arena, folder, &saved);
    *is_resumed = false;
    if (!json)
        return true;
    progress_say(&session->progress, "found an earlier run; building with its profile");
    /* What is in place now is put back if this fails. */
    bool ok = keep_outputs(session, saved.outputs, error) &&
              builder_reuse_training(&session->builder, workspace_profile(arena, folder),
                                     saved.outputs, error) &&
              build_baseline(session, baseline, error);
    *is_resumed = ok && session->journal.fingerprint == saved.fingerprint;
    if (*is_resumed) {
        session->journal.spent_seconds = saved.spent_seconds;
        journal_read_variants(arena, &session->workspace, json, &session->journal);
        size_t count = session->journal.variants.count;
        progress_say(&session->progress, "continuing after %zu variant%s", count,
                     message_plural(count));
    } else if (!session->builder.supervisor.interruption) {
        progress_say(&session->progress, "the build has changed since; starting over");
        ok = true;
    }
    json_decref(json);
    return ok;
}

static bool calibrate(Session *session, Error *error)
{
    const Workspace *workspace = &session->workspace;
    Testbed *testbed = &session->testbed;
    session->started = supervisor_clock() - session->journal.spent_seconds;
    progress_say(&session->progress, "running the baseline twice: %s", workspace->request.bench);
    if (!bench_calibrate(testbed, error))
        return false;
    if (testbed->status != 0)
        message_warning("the benchmark does not exit with status 0; make sure that it works");
    session->width = workspace->repeats_links ? testbed->jobs : 1;
    session->wave_seconds = workspace->build_seconds;
    progress_say(&session->progress, "a variant takes %.2g s to build and %.2g s to run",
                 workspace->build_seconds, testbed->run_seconds);
    return workspace_save(workspace, error) && session_save(session, error);
}

bool session_open(Session *session, const SessionRequest *request, FinalBuild baseline,
                  Error *error)
{
    *session = (Session){.request = request, .lock = -1};
    Builder *builder = &session->builder;
    if (!builder_start(builder, &request->build, error) || !lock_build(session, error))
        return false;
    const char *folder = session->workspace.folder = state_folder(session, baseline);
    session->testbed = (Testbed){
        .arena = &session->arena,
        .workspace = &session->workspace,
        .supervisor = &builder->supervisor,
        .jobs = request->jobs,
        .store = testbed_store(&session->arena, folder),
        .scratch = arena_format(&session->arena, "%s/scratch", folder),
    };
    if (request->uses_slurm && !tune_slurm_connect(session, error))
        return false;
    bool is_resumed;
    if (!resume(session, baseline, &is_resumed, error) ||
        (!is_resumed &&
         !(builder_train(builder, error) && build_baseline(session, baseline, error)))) {
        builder_discard_training_binaries(builder);
        return false;
    }
    if (!is_resumed)
        testbed_prune(&session->testbed, (VariantList){0});
    if (!session->workspace.choices.count)
        return true;
    return guardian_start(&session->guardian, &session->testbed, error) &&
           calibrate(session, error) &&
           (!session->slurm || tune_slurm_open(session, is_resumed, error));
}

Variant *session_new_variant(Session *session, IndexList choices)
{
    Variant *variant = ARENA_NEW(&session->arena, Variant, 1);
    for (size_t i = 0; i < choices.count; i++)
        choices_insert(&session->arena, &variant->choices, choices.items[i]);
    return variant;
}

static const char *bug_plan(Session *session, const Variant *variant)
{
    return arena_format(
        &session->arena, "%s/rejected/%08" PRIx32 ".json",
        short_path(session, session->workspace.folder),
        (uint32_t)hash_add(session->journal.fingerprint, variant_key(variant->choices)));
}

bool session_report_bug(Session *session, const Variant *variant, Error *error)
{
    const char *plan = bug_plan(session, variant);
    progress_say(&session->progress, "BUG IN TAILOR: rejected a variant because %s",
                 variant->problem);
    progress_say(&session->progress,
                 "to reproduce it, build with -ftailor-plan=%s; please report this", plan);
    return file_create_folder(file_folder(&session->arena, plan), error) &&
           variant_plan_publish(plan, &session->workspace, variant->choices, NULL, error);
}

void session_list_bugs(Session *session)
{
    for (size_t i = 0; i < session->journal.variants.count; i++) {
        const Variant *variant = session->journal.variants.items[i];
        if (variant->state == VARIANT_REJECTED)
            text_print_line(stdout, "BUG IN TAILOR: with -ftailor-plan=%s, %s",
                            bug_plan(session, variant), variant->problem);
    }
}

bool session_save(Session *session, Error *error)
{
    session->journal.spent_seconds = supervisor_clock() - session->started;
    return journal_save(&session->workspace, &session->journal, error);
}

static const Variant *find_same_bytes(const Session *session, VariantList list,
                                      const Variant *variant)
{
    for (size_t i = 0; i < list.count; i++)
        if (variant_same_bytes(&session->workspace, list.items[i], variant))
            return list.items[i];
    return NULL;
}

/* The baseline, or the first variant in the journal, that has these bytes. */
static const Variant *find_original(const Session *session, const Variant *variant)
{
    const Variant *baseline = &session->testbed.baseline;
    return variant_same_bytes(&session->workspace, baseline, variant)
               ? baseline
               : find_same_bytes(session, session->journal.variants, variant);
}

static bool build_batch(Session *session, VariantList batch, double deadline, Error *error)
{
    double started = supervisor_clock();
    if (!testbed_build(&session->testbed, batch, deadline, error))
        return false;
    double waves = ceil((double)batch.count / (double)session->width);
    double seconds = (supervisor_clock() - started) / waves;
    session->wave_seconds =
        supervisor_clock() < deadline ? seconds : MAX(seconds, session->wave_seconds);
    return true;
}

bool session_record(Session *session, Variant *variant, Error *error)
{
    const Variant *original = find_original(session, variant);
    if (original && original->state == VARIANT_REJECTED) {
        variant_reject(variant, original->problem);
    } else if (original) {
        variant->state = VARIANT_DUPLICATE;
        variant->change = original->change;
    }
    if (variant->state < VARIANT_TIMED)
        return true;
    VECTOR_PUSH(&session->arena, &session->journal.variants, variant);
    return variant->state != VARIANT_REJECTED || session_report_bug(session, variant, error);
}

static BenchRule bench_rule(Session *session, size_t most_pairs, double deadline)
{
    return (BenchRule){.most_pairs = most_pairs,
                       .deadline = deadline,
                       .on_round = progress_round,
                       .context = &session->progress};
}

bool session_try(Session *session, VariantList batch, size_t most_pairs, double deadline,
                 Error *error)
{
    if (!build_batch(session, batch, deadline, error))
        return false;
    VariantList unseen = {0};
    for (size_t i = 0; i < batch.count; i++) {
        Variant *variant = batch.items[i];
        if (variant->state == VARIANT_BUILT && !find_original(session, variant) &&
            !find_same_bytes(session, unseen, variant))
            VECTOR_PUSH(&session->arena, &unseen, variant);
    }
    BenchRule rule = bench_rule(session, most_pairs, deadline);
    rule.stops_when_clear = true;
    /* Results that came before an interruption are kept too. */
    bool ok = bench_time(&session->testbed, unseen, &rule, error);
    for (size_t i = 0; i < batch.count; i++)
        if (!session_record(session, batch.items[i], error))
            return false;
    return session_save(session, error) && ok;
}

bool session_time_again(Session *session, VariantList variants, size_t pairs, double deadline,
                        Error *error)
{
    if (session->slurm)
        return tune_slurm_time_again(session, variants, pairs, deadline, error);
    BenchRule rule = bench_rule(session, pairs, deadline);
    bool ok = bench_time(&session->testbed, variants, &rule, error);
    for (size_t i = 0; i < variants.count; i++)
        if (variants.items[i]->state == VARIANT_REJECTED &&
            !session_report_bug(session, variants.items[i], error))
            return false;
    return session_save(session, error) && ok;
}

Status session_close(Session *session, const Error *error)
{
    Testbed *testbed = &session->testbed;
    tune_slurm_cancel(session);
    progress_clear(&session->progress);
    Status status = error ? message_failure(error) : STATUS_DONE;
    Error cause;
    if (testbed->placed &&
        !testbed_place(testbed, session->kept ? session->kept : &testbed->baseline, &cause))
        status = message_failure(&cause);
    guardian_dismiss(&session->guardian);
    if (status == STATUS_DONE) {
        folder_remove(testbed->store);
        folder_remove(testbed->scratch);
    } else if (session->width && session->builder.supervisor.interruption) {
        progress_say(&session->progress, "the baseline is in place; the same command continues");
    }
    if (session->lock >= 0) {
        /* The guardian's copy may outlive it by a moment. */
        flock(session->lock, LOCK_UN);
        close(session->lock);
    }
    workspace_release(&session->workspace);
    arena_release(&session->arena);
    builder_finish(&session->builder);
    return status;
}
