/* The code generator merges equal tails by itself, so the estimates are often wrong about small
 * fusions. Each function is therefore tried with more and with fewer of them.
 */
#include "region/branches.h"

#include "cost/call_graph.h"
#include "cost/scratch.h"
#include "pipeline/stage.h"
#include "region/fuse.h"
#include "region/hosts.h"
#include "shrink/stack.h"
#include "llvm/ir.h"

typedef struct {
    uint32_t compiled_percent;
    size_t attempts; /* how many of LEAST_GAINS */
} Effort;

static const Effort EFFORTS[] = {{10, 1}, {60, 2}, {300, 4}};
/* At 8, two thirds of the functions that are tried in lua and re2 come out smaller. */
static const int32_t LEAST_GAINS[] = {8, 1, 20, 4};

enum {
    FORCED_GAIN = -100,
};

typedef struct {
    LLVMValueRef function;
    bool is_recursive;
    Fused last; /* of the last attempt */
    Fused best;
    int32_t least_gain; /* that gave the best */
    int64_t frame_growth;
    uint64_t bytes_before;
    uint64_t bytes_after;
} Subject;

typedef struct {
    Arena arena;
    Shrinker *shrinker;
    Prices prices;
    VECTOR(Subject) subjects;
} Search;

typedef struct {
    Subject *subject;
    LLVMValueRef copy;
} Attempt;

static void judge(const Search *search, Subject *subject, int32_t least_gain, const TrueSize *sizes)
{
    if ((subject->best.places && sizes[1].bytes >= subject->bytes_after) ||
        !hosts_accept_copy(search->shrinker, subject->function, subject->is_recursive, sizes))
        return;
    subject->best = subject->last;
    subject->least_gain = least_gain;
    subject->frame_growth = (int64_t)sizes[1].frame_bytes - (int64_t)sizes[0].frame_bytes;
    subject->bytes_before = sizes[0].bytes;
    subject->bytes_after = sizes[1].bytes;
}

static void attempt_all(Search *search, int32_t least_gain, uint64_t budget)
{
    Shrinker *shrinker = search->shrinker;
    Arena arena = {0};
    Scratch scratch = scratch_begin(shrinker->module);
    VECTOR(Attempt) attempts = {0};
    BidList bids = {0};
    for (size_t i = 0; i < search->subjects.count; i++) {
        Subject *subject = &search->subjects.items[i];
        LLVMValueRef copy = bridge_function_copy(subject->function);
        Fused fused = fuse_function(shrinker, &search->prices, copy, least_gain);
        bool is_new = fused.places &&
                      (fused.places != subject->last.places || fused.gain != subject->last.gain);
        subject->last = fused;
        bool is_valid = is_new && bridge_function_is_valid(copy);
        if (is_new && !is_valid)
            hosts_refuse_copy(shrinker, subject->function, copy);
        if (!is_valid) {
            LLVMDeleteFunction(copy);
            continue;
        }
        VECTOR_PUSH(&arena, &attempts, (Attempt){subject, copy});
        VECTOR_PUSH(&arena, &bids, (Bid){.function = subject->function, .gain = fused.gain});
    }
    hosts_accept_bids(shrinker, bids, budget);
    ValueList functions = {0};
    for (size_t i = 0; i < attempts.count; i++) {
        if (!bids.items[i].is_accepted)
            continue;
        VECTOR_PUSH(&arena, &functions, attempts.items[i].subject->function);
        VECTOR_PUSH(&arena, &functions, attempts.items[i].copy);
    }
    const TrueSize *sizes = shrinker_measure(shrinker, &arena, functions);
    for (size_t i = 0, next = 0; i < attempts.count; i++)
        if (bids.items[i].is_accepted)
            judge(search, attempts.items[i].subject, least_gain, sizes + 2 * next++);
    scratch_discard(&scratch);
    arena_release(&arena);
}

static void commit(const Search *search, Subject *subject)
{
    shrinker_record(search->shrinker,
                    (ReportRewrite){.kind = "branches",
                                    .places = subject->best.places,
                                    .bytes_before = subject->bytes_before,
                                    .bytes_after = subject->bytes_after},
                    (ValueList){&subject->function, 1, 1});
    stack_note(subject->function, stack_added(subject->function) + subject->frame_growth);
    fuse_function(search->shrinker, &search->prices, subject->function, subject->least_gain);
    if (!bridge_function_is_valid(subject->function))
        stage_fail(search->shrinker->options->stage);
}

void branches_fuse(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    if (!options->merge || !options->branches || shrinker_is_done(shrinker))
        return;
    Search search = {.shrinker = shrinker, .prices = prices_for(&shrinker->target)};
    CallGraph calls = call_graph_build(&search.arena, shrinker->module, CALLS_DIRECT);
    for (size_t i = 0; i < calls.nodes.count; i++)
        if (LLVMCountBasicBlocks(calls.nodes.items[i].function) > 2 &&
            hosts_admit(shrinker, calls.nodes.items[i].function))
            VECTOR_PUSH(&search.arena, &search.subjects,
                        (Subject){.function = calls.nodes.items[i].function,
                                  .is_recursive = calls.nodes.items[i].recursive});

    Effort effort = EFFORTS[options->effort - 1];
    uint64_t budget = shrinker_budget(shrinker, effort.compiled_percent);
    if (options->force)
        attempt_all(&search, FORCED_GAIN, budget);
    for (size_t i = 0;
         !options->force && i < effort.attempts && !shrinker_is_tired(shrinker, budget); i++)
        attempt_all(&search, LEAST_GAINS[i], budget);
    for (size_t i = 0; i < search.subjects.count && !shrinker_is_done(shrinker); i++)
        if (search.subjects.items[i].best.places && stage_admits(options->stage))
            commit(&search, &search.subjects.items[i]);
    arena_release(&search.arena);
}
