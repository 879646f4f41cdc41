/* x86 fetches decoded instructions by 64-byte lines, and LLVM aligns loops to 16 bytes. Whether a
 * short loop then straddles two lines is luck, which moved pamscale's time by 15%: more than its
 * specializations gain. A profile tells which few loops are worth the padding.
 */
#include "pipeline/hot_loops.h"

#include "pipeline/exclude.h"
#include "profile/block_counts.h"
#include "specialize/work.h"
#include "llvm/attributes.h"
#include "llvm/facts.h"
#include "llvm/walk.h"

enum {
    LINE_BYTES = 64,
};

static const char ALIGNMENT[] = "llvm.loop.align";
/* Of the program's work. It bounds the padding to that of 500 loops. */
static const double LEAST_WORK_SHARE = 0.002;

static bool may_pad(LLVMValueRef function)
{
    return !exclude_is_marked(function) && !attribute_find(function, -1, "optnone") &&
           !attribute_find(function, -1, "optsize") && !attribute_find(function, -1, "minsize");
}

static bool needs_alignment(const BlockCounts *counts, BridgeLoop *loop, double least_work)
{
    double work = 0;
    for (size_t i = 0; i < bridge_loop_block_count(loop); i++) {
        LLVMBasicBlockRef block = bridge_loop_block(loop, i);
        if (bridge_loop_property(LLVMGetBasicBlockTerminator(block), ALIGNMENT))
            return false;
        work += block_count(counts, block) * work_of_block(NULL, block);
    }
    return work > least_work;
}

void hot_loops_align(LLVMModuleRef module)
{
    if (!is_for_x86_64(module))
        return;
    Arena arena = {0};
    double least_work = LEAST_WORK_SHARE * work_of_program(&arena, module).total;
    arena_release(&arena);
    FOR_EACH_FUNCTION (function, module) {
        BlockCounts counts;
        if (!may_pad(function) || !block_counts_create(&counts, function))
            continue;
        FOR_EACH_BLOCK (block, function) {
            BridgeLoop *loop = bridge_flow_loop(counts.flow, block);
            if (loop && bridge_loop_header(loop) == block && bridge_loop_is_innermost(loop) &&
                needs_alignment(&counts, loop, least_work))
                bridge_loop_set_property(loop, ALIGNMENT, LINE_BYTES);
        }
        block_counts_destroy(&counts);
    }
}
