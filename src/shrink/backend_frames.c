/* pipeline/frame_pointers.c gives a frame pointer to every function that makes calls. One that
 * saves few registers has little to describe in its unwind entry, and may do better without. */
#include "shrink/backend_frames.h"

#include "pipeline/frame_pointers.h"
#include "shrink/backend_rules.h"
#include "shrink/backend_tail_calls.h"

#include <stdlib.h>

/* By effort, in percent of the module. In lua and re2 the functions below 128 bytes are 13% and 6%
 * of the code, and give 85% of what there is to gain. */
static const uint32_t BUDGETS[] = {[2] = 12, [3] = 50};

typedef struct {
    LLVMValueRef function;
    uint64_t work;
    size_t position;
} Candidate;

static int compare_work(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    return a->work != b->work ? COMPARE(a->work, b->work) : COMPARE(a->position, b->position);
}

static ValueList find_candidates(Shrinker *shrinker, Arena *arena)
{
    VECTOR(Candidate) all = {0};
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (frame_pointer_of(function) == FRAME_POINTER_NON_LEAF && backend_needs_frame(function) &&
            backend_may_slow(shrinker, function))
            VECTOR_PUSH(arena, &all, (Candidate){function, size_work(function), all.count});
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_work);

    const Sizer *sizer = shrinker->target.size;
    uint64_t budget = shrinker_budget(shrinker, BUDGETS[shrinker->options->effort]);
    uint64_t planned = sizer->compiled_work;
    ValueList chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        planned += all.items[i].work * (size_is_known(sizer, all.items[i].function) ? 1 : 2);
        if (planned > budget)
            break;
        VECTOR_PUSH(arena, &chosen, all.items[i].function);
    }
    return chosen;
}

void backend_choose_frames(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    if (!options->frame_pointers || !BUDGETS[options->effort] || shrinker_is_done(shrinker))
        return;
    Arena arena = {0};
    ValueList candidates = find_candidates(shrinker, &arena);
    const TrueSize *with = shrinker_measure(shrinker, &arena, candidates);
    for (size_t i = 0; i < candidates.count; i++)
        frame_pointer_set(candidates.items[i], FRAME_POINTER_NONE);
    const TrueSize *without = shrinker_measure(shrinker, &arena, candidates);

    ReportRewrite rewrite = {.kind = "frames"};
    ValueList changed = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        if (without[i].bytes >= with[i].bytes || with[i].bytes == UNMEASURABLE_BYTES) {
            frame_pointer_set(candidates.items[i], FRAME_POINTER_NON_LEAF);
            continue;
        }
        VECTOR_PUSH(&arena, &changed, candidates.items[i]);
        rewrite.places++;
        rewrite.bytes_before += with[i].bytes;
        rewrite.bytes_after += without[i].bytes;
    }
    if (changed.count)
        shrinker_record(shrinker, rewrite, changed);
    arena_release(&arena);
}
