#include "region/hosts.h"

#include "merge/legality.h"
#include "merge/reason.h"
#include "shrink/scope.h"
#include "shrink/stack.h"
#include "llvm/silent.h"
#include "llvm/surgery.h"

#include <stdlib.h>

enum {
    /* A bid that promises a byte for every so many instructions may overdraw the budget. */
    WORK_PER_SURE_BYTE = 2,
};

bool hosts_admit(Shrinker *shrinker, LLVMValueRef function)
{
    Arena arena = {0};
    size_t count = LLVMCountBasicBlocks(function);
    /* Unreachable code obeys none of the rules that the analyses rely on. */
    bool is_admitted =
        !shrinker_is_too_long(function) &&
        scope_covers_blocks(shrinker->options, function, ARENA_NEW(&arena, bool, count)) &&
        bridge_reverse_postorder(function, ARENA_NEW(&arena, LLVMBasicBlockRef, count)) == count &&
        legality_allows_parts(&shrinker->rules, function) && silent_markers_are_plain(function);
    arena_release(&arena);
    return is_admitted;
}

bool hosts_accept_copy(Shrinker *shrinker, LLVMValueRef function, bool is_recursive,
                       const TrueSize *sizes)
{
    ReportSkip skip = {.bytes_before = sizes[0].bytes, .bytes_after = sizes[1].bytes};
    int64_t growth = (int64_t)sizes[1].frame_bytes - (int64_t)sizes[0].frame_bytes;
    if (MAX(sizes[0].bytes, sizes[1].bytes) >= UNMEASURABLE_BYTES) {
        skip = (ReportSkip){.reason = reason_name(REASON_UNMEASURABLE),
                            .detail = reason_sentence(REASON_UNMEASURABLE)};
    } else if (!stack_may_grow(shrinker->options, function, is_recursive, growth)) {
        skip.reason = "parts-frame-growth";
        skip.detail = "merging its parts would take its stack use past max-frame-growth";
    } else if (sizes[1].bytes >= sizes[0].bytes && !shrinker->options->force) {
        skip.reason = "parts-no-saving";
        skip.detail = "merging its parts would not make it smaller";
    } else {
        return true;
    }
    shrinker_skip(shrinker, function, skip);
    return false;
}

void hosts_refuse_copy(Shrinker *shrinker, LLVMValueRef function, LLVMValueRef copy)
{
    shrinker_drop_draft(shrinker, copy, function);
    shrinker_skip(shrinker, function,
                  (ReportSkip){.reason = reason_name(REASON_INVALID_IR),
                               .detail = reason_sentence(REASON_INVALID_IR)});
}

typedef struct {
    Bid *bid;
    int64_t work;
} Ranked;

static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    int order = COMPARE(b->bid->gain * a->work, a->bid->gain * b->work);
    return order ? order : COMPARE(a->bid, b->bid);
}

void hosts_accept_bids(const Shrinker *shrinker, BidList bids, uint64_t budget)
{
    const Sizer *sizer = shrinker->target.size;
    Arena arena = {0};
    Ranked *ranked = ARENA_NEW(&arena, Ranked, bids.count);
    for (size_t i = 0; i < bids.count; i++) {
        LLVMValueRef function = bids.items[i].function;
        ranked[i] = (Ranked){&bids.items[i], (int64_t)size_work(function) *
                                                 (size_is_known(sizer, function) ? 1 : 2)};
    }
    qsort(ranked, bids.count, sizeof *ranked, compare_ranked);
    int64_t left = (int64_t)budget - (int64_t)sizer->compiled_work;
    for (size_t i = 0; i < bids.count; i++) {
        Bid *bid = ranked[i].bid;
        bid->is_accepted = shrinker->options->force || ranked[i].work <= left ||
                           bid->gain * WORK_PER_SURE_BYTE > ranked[i].work;
        left -= bid->is_accepted ? ranked[i].work : 0;
    }
    arena_release(&arena);
}
