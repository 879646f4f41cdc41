/* Without a profile, a function's attributes decide. With one, hot blocks are never covered, and
 * neither are those where the next input may well spend its time: any in a loop that is compiled
 * for speed, and short of -Oz those in a loop that never ran.
 */
#include "shrink/scope.h"

#include "profile/block_counts.h"
#include "llvm/attributes.h"
#include "llvm/pgo.h"
#include "llvm/walk.h"

static bool covers_everything(const Options *options)
{
    return options->force || options->goal == GOAL_SIZE;
}

static bool is_for_size(const Options *options, LLVMValueRef function)
{
    return attribute_find(function, -1, "cold") ||
           (options->goal != GOAL_SPEED &&
            (attribute_find(function, -1, "optsize") || attribute_find(function, -1, "minsize")));
}

static bool read_profile(LLVMValueRef function, BridgeThresholds *thresholds, BlockCounts *counts)
{
    return bridge_pgo_thresholds(LLVMGetGlobalParent(function), thresholds) &&
           block_counts_create(counts, function);
}

/* In a very short run even a count of one is hot to LLVM. */
static bool is_hot(const BridgeThresholds *thresholds, double count)
{
    return count + NEVER_RAN >= (double)MAX(thresholds->least_hot, 2U);
}

bool scope_covers_function(const Options *options, LLVMValueRef function)
{
    if (covers_everything(options))
        return true;
    bool covered = is_for_size(options, function);
    BridgeThresholds thresholds;
    BlockCounts counts;
    if (!covered || !read_profile(function, &thresholds, &counts))
        return covered;
    FOR_EACH_BLOCK (block, function)
        covered = covered && !is_hot(&thresholds, block_count(&counts, block));
    block_counts_destroy(&counts);
    return covered;
}

bool scope_covers_blocks(const Options *options, LLVMValueRef function, bool *covered)
{
    bool for_size = covers_everything(options) || is_for_size(options, function);
    BridgeThresholds thresholds;
    BlockCounts counts;
    if (covers_everything(options) || (!for_size && !options->cold) ||
        !read_profile(function, &thresholds, &counts)) {
        FOR_EACH_BLOCK (block, function)
            *covered++ = for_size;
        return for_size;
    }
    bool for_least_size = attribute_find(function, -1, "minsize") != NULL;
    bool any = false;
    FOR_EACH_BLOCK (block, function) {
        double count = block_count(&counts, block);
        if (for_size)
            *covered = !is_hot(&thresholds, count) &&
                       (for_least_size || !block_is_in_untrained_loop(&counts, block));
        else
            *covered = count < (double)thresholds.most_cold + NEVER_RAN &&
                       !bridge_flow_loop(counts.flow, block);
        any |= *covered++;
    }
    block_counts_destroy(&counts);
    return any;
}
