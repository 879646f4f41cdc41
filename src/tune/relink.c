#include "tune/relink.h"

#include "cc/clang_flags.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/handoff.h"
#include "support/words.h"
#include "tune/choices.h"
#include "tune/store.h"
#include "tune/variant_plan.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The links of some variants, in a folder that lasts as long. */
typedef struct {
    Arena arena;
    Testbed *testbed;
    const char *folder;
    VECTOR(Job) jobs;
    StringList outputs; /* of each job */
} Batch;

/* A killed `tailor` leaves its links running, so each process has a folder of its own. */
static bool batch_start(Batch *batch, Testbed *testbed, Error *error)
{
    *batch = (Batch){.testbed = testbed};
    batch->folder = arena_format(&batch->arena, "%s/links-%ld", testbed->scratch, (long)getpid());
    return file_create_folder(batch->folder, error);
}

static void batch_finish(Batch *batch)
{
    folder_remove(batch->folder);
    arena_release(&batch->arena);
}

static bool batch_run(Batch *batch, double deadline, Error *error)
{
    return supervisor_run_jobs(batch->testbed->supervisor, batch->jobs.items, batch->jobs.count,
                               batch->testbed->jobs, deadline, error);
}

/* LLVM replaces each % in an output's path when it names its temporary file, and then finds no
 * such folder. So the folders that `path` shares with `folder` are left out. */
static const char *path_from(Arena *arena, const char *folder, const char *path)
{
    if (!strchr(path, '%') || *path != '/')
        return path;
    folder = realpath(folder, ARENA_NEW(arena, char, PATH_MAX));
    const char *way_up = ".";
    for (; folder && strcmp(folder, "/") != 0; folder = file_folder(arena, folder)) {
        const char *rest = word_after(path, folder);
        if (rest && *rest == '/')
            return arena_format(arena, "%s%s", way_up, rest);
        way_up = arena_format(arena, "%s/..", way_up);
    }
    return path;
}

/* Of several -o and -ftailor flags, the last one holds. */
static bool add_job(Batch *batch, const LinkRecord *link, StringList words, const char *output,
                    Error *error)
{
    Arena *arena = &batch->arena;
    StringList settings = {0};
    for (size_t i = 0; i < link->settings.count; i++) {
        const char *setting = link->settings.items[i];
        if (strcmp(setting, "choices") != 0 && !word_after(setting, "report="))
            VECTOR_PUSH(arena, &settings, setting);
    }
    const Workspace *workspace = batch->testbed->workspace;
    VECTOR_PUSH(arena, &settings,
                arena_format(arena, "use=%s", workspace_profile(arena, workspace->folder)));
    VECTOR_PUSH(arena, &words, "-o");
    VECTOR_PUSH(arena, &words, path_from(arena, link->folder, output));

    const char *stem = arena_format(arena, "%s/%zu", batch->folder, batch->jobs.count);
    Job job = {
        .folder = link->folder,
        .log = arena_format(arena, "%s.log", stem),
        .limit_seconds = testbed_build_limit(batch->testbed),
    };
    VECTOR_PUSH(arena, &job.command, link->program);
    VECTOR_PUSH(arena, &job.command, arena_format(arena, "@%s.words", stem));
    words_append(arena, &job.environment, link->environment);
    VECTOR_PUSH(arena, &job.environment, handoff_settings_variable(arena, settings));
    VECTOR_PUSH(arena, &batch->jobs, job);
    VECTOR_PUSH(arena, &batch->outputs, output);
    const char *text = words_join(arena, words);
    return file_write(job.command.items[1] + 1, text, strlen(text), error);
}

/* The build's own map and list of dependencies must go on describing the build's own output. */
static void divert_side_files(Arena *arena, StringList *words, const char *stem)
{
    static const char *const FLAGS[] = {"-Map", "--dependency-file"};
    const char *line = words_join(arena, *words);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        if (!strstr(line, FLAGS[i]))
            continue;
        VECTOR_PUSH(arena, words, "-Xlinker");
        VECTOR_PUSH(arena, words, arena_format(arena, "%s=%s%s", FLAGS[i], stem, FLAGS[i]));
    }
}

static bool add_link(Batch *batch, const LinkRecord *link, IndexList choices, Error *error)
{
    Arena *arena = &batch->arena;
    const char *folder = arena_format(arena, "%s/%zu", batch->folder, batch->jobs.count);
    const char *plan = arena_format(arena, "%s.plan", folder);
    StringList words = {0};
    words_append(arena, &words, link->words);
    divert_side_files(arena, &words, folder);
    VECTOR_PUSH(arena, &words, arena_format(arena, FLAG_PREFIX "plan=%s", plan));
    return file_create_folder(folder, error) &&
           variant_plan_write(plan, batch->testbed->workspace, choices, error) &&
           add_job(batch, link, words,
                   arena_format(arena, "%s/%s", folder, file_base_name(link->output)), error);
}

/* Splits a link's words into the places of its sources, and its flags. With -x, a name does not
 * tell what a file is, so no sources are found. */
static IndexList find_sources(Arena *arena, StringList words, StringList *flags)
{
    IndexList sources = {0};
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word_after(word, "-x") || word_after(word, "--language"))
            return (IndexList){0};
        if (*word == '-')
            VECTOR_PUSH(arena, flags, word);
        else if (clang_input_kind(word, NULL) == INPUT_SOURCE)
            VECTOR_PUSH(arena, &sources, i);
        if (clang_flag_takes_value(word) && ++i < words.count)
            VECTOR_PUSH(arena, flags, words.items[i]);
    }
    return sources;
}

static bool compile_sources(Testbed *testbed, size_t link_index, Error *error)
{
    Workspace *workspace = testbed->workspace;
    LinkRecord *link = &workspace->links.items[link_index];
    Batch batch;
    bool ok = batch_start(&batch, testbed, error);
    Arena *arena = &batch.arena;
    StringList flags = {0};
    IndexList sources = find_sources(arena, link->words, &flags);
    for (size_t i = 0; ok && i < sources.count; i++) {
        StringList words = {0};
        words_append(arena, &words, flags);
        VECTOR_PUSH(arena, &words, "-Qunused-arguments");
        VECTOR_PUSH(arena, &words, "-c");
        VECTOR_PUSH(arena, &words, link->words.items[sources.items[i]]);
        const char *object =
            arena_format(&workspace->arena, "%s/%zu-%zu.o", testbed->scratch, link_index, i);
        ok = add_job(&batch, link, words, object, error);
    }
    ok = ok && batch_run(&batch, INFINITY, error);
    for (size_t i = 0; ok && i < sources.count; i++)
        if (supervisor_job_succeeded(&batch.jobs.items[i]))
            link->words.items[sources.items[i]] = batch.outputs.items[i];
    if (sources.count)
        VECTOR_PUSH(&workspace->arena, &link->words, "-Qunused-arguments");
    batch_finish(&batch);
    return ok;
}

bool relink_rehearse(Testbed *testbed, uint64_t *hashes, Error *error)
{
    Workspace *workspace = testbed->workspace;
    for (size_t i = 0; i < workspace->links.count; i++)
        if (!compile_sources(testbed, i, error))
            return false;
    Batch batch;
    bool ok = batch_start(&batch, testbed, error);
    for (size_t i = 0; ok && i < workspace->links.count; i++)
        ok = add_link(&batch, &workspace->links.items[i], testbed->baseline.choices, error);
    ok = ok && batch_run(&batch, INFINITY, error);
    workspace->build_seconds = 0;
    for (size_t i = 0; ok && i < batch.jobs.count; i++) {
        workspace->build_seconds += batch.jobs.items[i].wall_seconds;
        hashes[i] = 0;
        if (supervisor_job_succeeded(&batch.jobs.items[i]))
            ok = store_hash_file(batch.outputs.items[i], &hashes[i], error);
    }
    batch_finish(&batch);
    return ok;
}

static bool holds_one_missing_from(const Workspace *workspace, uint32_t link, IndexList choices,
                                   IndexList others)
{
    for (size_t i = 0; i < choices.count; i++)
        if (choices_contain(workspace->choices.items[choices.items[i]].links, link) &&
            !choices_contain(others, choices.items[i]))
            return true;
    return false;
}

static bool must_repeat(const Testbed *testbed, uint32_t link, const Variant *variant)
{
    IndexList baseline = testbed->baseline.choices;
    return holds_one_missing_from(testbed->workspace, link, variant->choices, baseline) ||
           holds_one_missing_from(testbed->workspace, link, baseline, variant->choices);
}

/* `*next_job` is the first of the variant's jobs, and moves past them. */
static bool collect(Batch *batch, Variant *variant, size_t *next_job, Error *error)
{
    Testbed *testbed = batch->testbed;
    const Workspace *workspace = testbed->workspace;
    uint64_t *hashes = arena_copy(testbed->arena, testbed->baseline.hashes,
                                  workspace->products.count, sizeof *hashes);
    bool is_whole = true;
    for (uint32_t link = 0; link < workspace->links.count; link++) {
        if (!must_repeat(testbed, link, variant))
            continue;
        const char *output = batch->outputs.items[*next_job];
        const Job *job = &batch->jobs.items[(*next_job)++];
        if (!supervisor_job_succeeded(job)) {
            is_whole = false;
            if (job->end != JOB_UNFINISHED &&
                !testbed_blame(testbed, variant, "its link", job, error))
                return false;
            continue;
        }
        for (size_t i = 0; i < workspace->products.count; i++)
            if (workspace->products.items[i].link == link &&
                !store_add(testbed->store, output, &hashes[i], error))
                return false;
    }
    if (is_whole) {
        variant->hashes = hashes;
        variant->state = VARIANT_BUILT;
    }
    return true;
}

bool relink_variants(Testbed *testbed, VariantList variants, double deadline, Error *error)
{
    const LinkRecordList *links = &testbed->workspace->links;
    Batch batch;
    bool ok = batch_start(&batch, testbed, error);
    for (size_t i = 0; i < variants.count; i++)
        for (uint32_t link = 0; ok && link < links->count; link++)
            if (must_repeat(testbed, link, variants.items[i]))
                ok = add_link(&batch, &links->items[link], variants.items[i]->choices, error);
    ok = ok && batch_run(&batch, deadline, error);
    size_t next_job = 0;
    for (size_t i = 0; ok && i < variants.count; i++)
        ok = collect(&batch, variants.items[i], &next_job, error);
    batch_finish(&batch);
    return ok;
}
