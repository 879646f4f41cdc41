/* `tailor model collect`: times variants of a program, as data for `tailor model train`. */
#include "cli/message.h"
#include "cli/tune_session.h"
#include "support/file.h"
#include "support/text.h"
#include "tune/sampler.h"
#include "tune/timings_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_MOST_PAIRS = 24,
    /* The baseline then takes a ninth of the runs, and is never far in time from a variant. */
    BATCH_VARIANTS = 8,
    /* About the most building that an interruption loses. */
    BATCH_BUILD_SECONDS = 120,
};

typedef struct {
    SessionRequest session;
    size_t variants;
    size_t most_pairs;
    const char *program;
    const char *workload;
} CollectRequest;

typedef struct {
    const CollectRequest *request;
    TimingsFile *file;
    Session session;
    Sampler sampler;
    Map useless; /* the variant_key of those that were tried, and are not for the file */
} Collector;

static void print_help(void)
{
    puts("Usage: tailor model collect --train CMD... --bench CMD --variants N -o FILE -- BUILD...\n"
         "\n"
         "Builds as `tailor build` does, times variants against the build with no specialization,\n"
         "and writes them to FILE for `tailor model train`. If FILE exists, it is continued.\n"
         "\n"
         "Options:\n" SESSION_OPTIONS_HELP "  --variants N       how many FILE should hold\n"
         "  --max-pairs N      runs of a variant whose sign stays unclear (default 24)\n"
         "  --program NAME     groups the workloads of one program (default: the built file's "
         "name)\n"
         "  --workload NAME    (default: FILE's name)\n"
         "  -o FILE            the timings\n"
         "\n"
         "Examples:\n"
         "  tailor model collect --train './app a.txt' --bench './app b.txt' --variants 50 \\\n"
         "      -o app.json -- make CFLAGS=-O3");
}

static bool parse(CollectRequest *request, Arena *arena, char **words, Error *error)
{
    BuildOption options[] = {
        {"--variants", .count = &request->variants},
        {"--max-pairs", .count = &request->most_pairs},
        {"--program", .text = &request->program},
        {"--workload", .text = &request->workload},
    };
    request->most_pairs = DEFAULT_MOST_PAIRS;
    BuildOptionList list = {options, COUNT_OF(options), COUNT_OF(options)};
    if (!session_parse(&request->session, arena, words, list, error))
        return false;
    if (request->most_pairs < STATISTICS_FEWEST_PAIRS)
        return error_set(error, "--max-pairs needs at least %d", STATISTICS_FEWEST_PAIRS);
    return request->variants || error_set(error, "no number of variants given; add --variants N");
}

static bool name_file(Collector *collector, Error *error)
{
    const Workspace *workspace = &collector->session.workspace;
    const char *program = workspace->products.items[0].path;
    for (size_t i = workspace->products.count; i-- > 0;)
        if (workspace->products.items[i].is_used)
            program = workspace->products.items[i].path;
    const char *name = file_base_name(collector->file->path);
    const char *dot = strrchr(name, '.');
    const char *workload =
        dot ? arena_string(&collector->session.arena, name, (size_t)(dot - name)) : name;
    return timings_file_name(collector->file, "program", NULL, file_base_name(program), error) &&
           timings_file_name(collector->file, "workload", NULL, workload, error);
}

/* A choice that is wrong, or adds nothing, is not worth combining. */
static void note_useless(Collector *collector, const Variant *variant)
{
    map_put(&collector->session.arena, &collector->useless, variant_key(variant->choices), 0);
    if (variant->choices.count == 1)
        sampler_avoid(&collector->sampler, variant->choices.items[0]);
}

/* A timing that has been taken out of the file is made again. */
static void take_over_journal(Collector *collector)
{
    VariantList *variants = &collector->session.journal.variants;
    size_t kept = 0;
    for (size_t i = 0; i < variants->count; i++) {
        Variant *variant = variants->items[i];
        if (variant->state != VARIANT_TIMED)
            note_useless(collector, variant);
        if (variant->state != VARIANT_TIMED || timings_file_has(collector->file, variant->choices))
            variants->items[kept++] = variant;
    }
    variants->count = kept;
}

static VariantList draw_batch(Collector *collector, size_t missing)
{
    Session *session = &collector->session;
    double waves = fmin(ceil((double)BATCH_VARIANTS / (double)session->width),
                        ceil(BATCH_BUILD_SECONDS / session->wave_seconds));
    size_t size = MIN(missing, (size_t)waves * session->width);
    VariantList batch = {0};
    for (IndexList choices; batch.count < size && sampler_draw(&collector->sampler, &choices);)
        if (!timings_file_has(collector->file, choices) &&
            map_get(&collector->useless, variant_key(choices)) == NO_INDEX)
            VECTOR_PUSH(&session->arena, &batch, session_new_variant(session, choices));
    return batch;
}

static bool collect_batches(Collector *collector, Error *error)
{
    Session *session = &collector->session;
    TimingsFile *file = collector->file;
    size_t wanted = collector->request->variants;
    size_t first = timings_file_count(file);
    if (!session->workspace.choices.count)
        return true;
    double started = supervisor_clock();
    for (size_t count; (count = timings_file_count(file)) < wanted;) {
        VariantList batch = draw_batch(collector, wanted - count);
        if (!batch.count)
            break;
        if (count > first)
            session->progress.end = started + (supervisor_clock() - started) *
                                                  (double)(wanted - first) /
                                                  (double)(count - first);
        progress_step(&session->progress, "%zu of %zu variants; trying %zu more", count, wanted,
                      batch.count);
        bool ok = session_try(session, batch, collector->request->most_pairs, INFINITY, error);
        for (size_t i = 0; i < batch.count; i++) {
            if (batch.items[i]->state == VARIANT_TIMED)
                timings_file_add(file, &session->workspace, batch.items[i]);
            else
                note_useless(collector, batch.items[i]);
        }
        testbed_prune(&session->testbed, (VariantList){0});
        if (!timings_file_save(file, error) || !ok)
            return false;
    }
    return true;
}

static void print_count(const TimingsFile *file, size_t wanted)
{
    size_t count = timings_file_count(file);
    text_print_line(stdout, "%s holds %zu variant%s%s", file->path, count, message_plural(count),
                    count < wanted ? "; the program has no more" : "");
}

static Status collect(const CollectRequest *request, TimingsFile *file)
{
    Collector collector = {.request = request, .file = file};
    Session *session = &collector.session;
    Error error;
    bool ok = session_open(session, &request->session, FINAL_UNSPECIALIZED_WITH_CHOICES, &error) &&
              name_file(&collector, &error) &&
              timings_file_match(file, &session->workspace, &error);
    if (ok) {
        collector.sampler = sampler_create(&session->arena, &session->workspace);
        take_over_journal(&collector);
        ok = collect_batches(&collector, &error) && timings_file_save(file, &error);
    }
    if (ok) {
        progress_clear(&session->progress);
        print_count(file, request->variants);
        session_list_bugs(session);
    }
    return session_close(session, ok ? NULL : &error);
}

static Status run(char **words)
{
    Arena arena = {0};
    CollectRequest request = {0};
    TimingsFile file = {0};
    Error error;
    Status status = STATUS_DONE;
    if (!parse(&request, &arena, words, &error))
        status = message_usage(&COLLECT_COMMAND, "%s", error.message);
    else if (!file_check_writable(request.session.output, &error) ||
             !timings_file_open(&file, request.session.output, &error) ||
             !timings_file_name(&file, "program", request.program, NULL, &error) ||
             !timings_file_name(&file, "workload", request.workload, NULL, &error))
        status = message_failure(&error);
    else if (timings_file_count(&file) >= request.variants)
        print_count(&file, request.variants);
    else
        status = collect(&request, &file);
    timings_file_release(&file);
    arena_release(&arena);
    return status;
}

const Command COLLECT_COMMAND = {
    .name = "model collect",
    .summary = "time variants of a program, as data for a model",
    .print_help = print_help,
    .run = run,
};
