/* The search sees the first choices of the workspace: all, unless --top says otherwise. Choices of
 * the baseline that it does not see are part of every variant.
 */
#include "cli/tune_search.h"

#include "cli/message.h"
#include "cli/tune_confirm.h"
#include "cli/tune_slurm.h"
#include "tune/choices.h"
#include "tune/search.h"

#include <math.h>

enum {
    /* Small batches let the search learn sooner, and large ones share a run of the baseline. */
    GUIDED_BATCH = 4,
    EXHAUSTIVE_BATCH = 8,
    /* The search pools what variants have in common, and the finalists are timed again. */
    MOST_PAIRS = 16,
    MOST_FINALISTS = 4,
    /* Some of the best have the same bytes. */
    MOST_CANDIDATES = 4 * MOST_FINALISTS,
};

typedef struct {
    Session *session;
    const TuneRequest *request;
    Search *search;
    size_t seen;     /* choices that the search may use */
    size_t recorded; /* variants of the journal that it has been told of */
    Map places;      /* from the variant_key of a combination to its variant in the journal */
} Searcher;

static SearchChoice *describe_choices(const Searcher *searcher)
{
    Arena *arena = &searcher->session->arena;
    const Workspace *workspace = &searcher->session->workspace;
    SearchChoice *choices = ARENA_NEW(arena, SearchChoice, searcher->seen);
    for (size_t i = 0; i < searcher->seen; i++) {
        const Choice *choice = &workspace->choices.items[i];
        choices[i] = (SearchChoice){
            .predicted_percent = choice_number(choice, "predicted_percent"),
            .work_percent = choice_number(choice, "work_percent"),
            .in_baseline = i < workspace->baseline_choices,
            .function = choice_text(choice, "function"),
        };
        for (size_t j = 0; j < choice->conflicts.count; j++)
            if (choice->conflicts.items[j] < searcher->seen)
                VECTOR_PUSH(arena, &choices[i].conflicts, choice->conflicts.items[j]);
    }
    return choices;
}

static Variant *variant_of(const Searcher *searcher, IndexList combination)
{
    Session *session = searcher->session;
    Variant *variant = session_new_variant(session, combination);
    for (size_t fixed = searcher->seen; fixed < session->workspace.baseline_choices; fixed++)
        choices_insert(&session->arena, &variant->choices, (uint32_t)fixed);
    return variant;
}

static IndexList combination_of(const Searcher *searcher, const Variant *variant)
{
    IndexList combination = variant->choices;
    while (combination.count && combination.items[combination.count - 1] >= searcher->seen)
        combination.count--;
    return combination;
}

static void record_results(Searcher *searcher)
{
    Session *session = searcher->session;
    for (; searcher->recorded < session->journal.variants.count; searcher->recorded++) {
        const Variant *variant = session->journal.variants.items[searcher->recorded];
        IndexList combination = combination_of(searcher, variant);
        /* An earlier run may have had another --top. */
        if (variant_key(variant_of(searcher, combination)->choices) !=
            variant_key(variant->choices))
            continue;
        map_put(&session->arena, &searcher->places, variant_key(combination),
                (uint32_t)searcher->recorded);
        if (variant->state == VARIANT_REJECTED)
            search_reject(searcher->search, combination);
        else
            search_record(searcher->search, combination, variant->change.change_percent,
                          variant->change.noise_percent);
    }
}

/* A variant that misbehaved only when it was timed again may have duplicates. */
static bool is_worth_racing(const Session *session, VariantList finalists, const Variant *variant)
{
    const Workspace *workspace = &session->workspace;
    for (size_t i = 0; i < session->journal.variants.count; i++) {
        const Variant *other = session->journal.variants.items[i];
        if (other->state == VARIANT_REJECTED && variant_same_bytes(workspace, other, variant))
            return false;
    }
    for (size_t i = 0; i < finalists.count; i++)
        if (variant_same_bytes(workspace, finalists.items[i], variant))
            return false;
    return (session->slurm || testbed_has(&session->testbed, variant)) &&
           !variant_same_bytes(workspace, &session->testbed.baseline, variant);
}

/* Only the files of the best are kept. One that has lost them cannot be a finalist again, which
 * saves a link for a variant that was fifth at best. */
static VariantList keep_finalists(Searcher *searcher)
{
    Session *session = searcher->session;
    SearchFinalist best[MOST_CANDIDATES];
    size_t count = search_finalists(searcher->search, best, MOST_CANDIDATES);
    VariantList kept = {0};
    for (size_t i = 0; i < count && kept.count < 2 * (size_t)MOST_FINALISTS; i++) {
        uint32_t place = map_get(&searcher->places, variant_key(best[i].combination));
        Variant *variant = session->journal.variants.items[place];
        if (is_worth_racing(session, kept, variant))
            VECTOR_PUSH(&session->arena, &kept, variant);
    }
    testbed_prune(&session->testbed, kept);
    kept.count = MIN(kept.count, MOST_FINALISTS);
    return kept;
}

/* The least time that a batch takes. */
static double batch_seconds(const Session *session, size_t variants)
{
    const Testbed *testbed = &session->testbed;
    return ceil((double)variants / (double)session->width) * session->wave_seconds +
           (double)variants * testbed->check_seconds +
           (double)((variants + 1) * STATISTICS_FEWEST_PAIRS) * testbed->run_seconds;
}

static VariantList propose_batch(Searcher *searcher, size_t size)
{
    VariantList batch = {0};
    for (IndexList combination;
         batch.count < size && search_propose(searcher->search, &combination);)
        VECTOR_PUSH(&searcher->session->arena, &batch, variant_of(searcher, combination));
    return batch;
}

static size_t affordable_batch(const Searcher *searcher, double seconds)
{
    const Session *session = searcher->session;
    size_t wanted = searcher->request->is_exhaustive ? EXHAUSTIVE_BATCH : GUIDED_BATCH;
    size_t size = (wanted + session->width - 1) / session->width * session->width;
    while (size && batch_seconds(session, size) > seconds)
        size--;
    return size;
}

static void announce(Session *session, size_t trying, VariantList finalists)
{
    const char *best = finalists.count ? arena_format(&session->arena, ", best %+.1f%%",
                                                      finalists.items[0]->change.change_percent)
                                       : "";
    progress_step(&session->progress, "%zu tried%s; trying %zu more",
                  session->journal.variants.count, best, trying);
}

static bool check_exhaustive(const Searcher *searcher, const SearchChoice *choices, Error *error)
{
    Session *session = searcher->session;
    size_t count = search_count(choices, searcher->seen);
    if (count > SEARCH_MOST_EXHAUSTIVE)
        return error_set(error,
                         "%zu choices have more than %d combinations, too many for --exhaustive; "
                         "add --top N to search only the N most promising",
                         searcher->seen, SEARCH_MOST_EXHAUSTIVE);
    progress_say(&session->progress, "%zu combination%s to try, which will take %.0f s or more",
                 count, message_plural(count), ceil(batch_seconds(session, count)));
    return true;
}

static double search_deadline(const Searcher *searcher, VariantList finalists)
{
    return searcher->session->started + searcher->request->budget_seconds -
           tune_confirm_reserve(searcher->session, searcher->request, finalists.count);
}

static bool submit_proposals(Searcher *searcher, double deadline, bool *is_complete, Error *error)
{
    Session *session = searcher->session;
    SlurmTrials *slurm = session->slurm;
    bool has_time = supervisor_clock() + batch_seconds(session, 1) <= deadline;
    *is_complete = false;
    if (!has_time && slurm->outstanding.count)
        return true;
    size_t room = session->request->jobs - slurm->outstanding.count;
    VariantList batch = propose_batch(searcher, has_time ? room : 1);
    *is_complete = !batch.count && !slurm->outstanding.count;
    for (size_t i = 0; has_time && i < batch.count; i++)
        if (!slurm_trials_start(slurm, batch.items[i], MOST_PAIRS, false, error))
            return false;
    return true;
}

/* Jobs wait in the queue for different times, so each that ends is replaced at once. */
static bool search_with_slurm(Searcher *searcher, VariantList *finalists, bool *is_complete,
                              Error *error)
{
    Session *session = searcher->session;
    for (;;) {
        record_results(searcher);
        *finalists = keep_finalists(searcher);
        double deadline = search_deadline(searcher, *finalists);
        if (!submit_proposals(searcher, deadline, is_complete, error))
            return false;
        if (!session->slurm->outstanding.count)
            return true;
        announce(session, session->slurm->outstanding.count, *finalists);
        Variant *variant;
        if (!tune_slurm_next(session, deadline, &variant, error))
            return false;
        if (!variant) {
            tune_slurm_cancel(session);
            return true;
        }
        if (variant->state == VARIANT_UNFINISHED)
            search_skip(searcher->search, combination_of(searcher, variant));
        if (!session_record(session, variant, error) || !session_save(session, error))
            return false;
    }
}

bool tune_search(Session *session, const TuneRequest *request, VariantList *finalists,
                 bool *is_complete, Error *error)
{
    Searcher searcher = {.session = session, .request = request};
    size_t all = session->workspace.choices.count;
    searcher.seen = request->top ? MIN(request->top, all) : all;
    const SearchChoice *choices = describe_choices(&searcher);
    if (request->is_exhaustive && !check_exhaustive(&searcher, choices, error))
        return false;
    searcher.search = search_create(&session->arena, choices, searcher.seen,
                                    request->is_exhaustive ? SEARCH_EXHAUSTIVE : SEARCH_GUIDED);
    if (session->slurm)
        return search_with_slurm(&searcher, finalists, is_complete, error);
    for (;;) {
        record_results(&searcher);
        *finalists = keep_finalists(&searcher);
        double deadline = search_deadline(&searcher, *finalists);
        size_t size = affordable_batch(&searcher, deadline - supervisor_clock());
        VariantList batch = propose_batch(&searcher, MAX(size, 1));
        *is_complete = !batch.count;
        if (!size || !batch.count)
            return true;
        announce(session, batch.count, *finalists);
        size_t known = session->journal.variants.count;
        if (!session_try(session, batch, MOST_PAIRS, deadline, error))
            return false;
        /* Only the deadline leaves a variant without a result. */
        if (session->journal.variants.count < known + batch.count) {
            record_results(&searcher);
            *finalists = keep_finalists(&searcher);
            return true;
        }
    }
}
