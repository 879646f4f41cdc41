#include "profile/block_counts.h"

bool block_counts_create(BlockCounts *counts, LLVMValueRef function)
{
    uint64_t entries;
    if (LLVMIsDeclaration(function) || !bridge_entry_count(function, &entries))
        return false;
    *counts = (BlockCounts){bridge_flow_create(function), (double)entries};
    return true;
}

void block_counts_destroy(BlockCounts *counts)
{
    bridge_flow_destroy(counts->flow);
}

double block_count(const BlockCounts *counts, LLVMBasicBlockRef block)
{
    return counts->entries > 0 ? counts->entries * bridge_flow_frequency(counts->flow, block) : 0;
}

bool block_is_in_untrained_loop(const BlockCounts *counts, LLVMBasicBlockRef block)
{
    BridgeLoop *loop = bridge_flow_loop(counts->flow, block);
    return loop && block_count(counts, bridge_loop_header(loop)) < NEVER_RAN;
}
