/* LLVM unrolls a loop with a constant trip count before the vectorizer sees it. Only the loop
 * vectorizer tests at run time whether arrays overlap, so the unrolled code may stay scalar: a
 * convolution over 24 filters took half as long again as the generic loop.
 */
#include "specialize/vector_loops.h"

#include "cost/scratch.h"

#include "llvm/flow.h"
#include "llvm/passes.h"
#include "llvm/region.h"

enum {
    /* LLVM adds no overlap tests to a shorter loop. */
    FEWEST_VECTOR_TRIPS = 16,
    /* Nor does it unroll one whose copies would have this many instructions. */
    MOST_UNROLLED_INSTRUCTIONS = 2400,
};

#define TIDY "sroa,simplifycfg,loop-mssa(loop-rotate,licm),loop(indvars),"
#define COMBINE "instcombine<max-iterations=1;no-verify-fixpoint>"

static const char UNROLL[] =
    TIDY "loop-unroll<O3;no-partial;no-runtime;no-peeling;no-profile-peeling>,"
         "simplifycfg,early-cse," COMBINE ",slp-vectorizer";
static const char VECTORIZE[] = TIDY COMBINE ",loop-vectorize";

/* Returns 0 unless the block heads an innermost loop with a constant trip count. */
static uint32_t trips_from(BridgeFlow *flow, LLVMBasicBlockRef header)
{
    BridgeLoop *loop = bridge_flow_loop(flow, header);
    if (!loop || bridge_loop_header(loop) != header || !bridge_loop_is_innermost(loop))
        return 0;
    uint32_t trips = 0;
    for (size_t i = 0; !trips && i < bridge_loop_block_count(loop); i++)
        trips = bridge_flow_trip_count(flow, loop, bridge_loop_block(loop, i));
    return trips;
}

void vector_loops_note_fixed(Arena *arena, LLVMValueRef function, Map *headers)
{
    BridgeFlow *flow = bridge_flow_create(function);
    FOR_EACH_BLOCK (block, function)
        if (trips_from(flow, block))
            map_put(arena, headers, map_key(block), 0);
    bridge_flow_destroy(flow);
}

static CodeShape shape_after(const Specializer *specializer, const BlockList *blocks,
                             const char *passes)
{
    Scratch scratch = scratch_begin(specializer->module);
    LLVMValueRef copy = bridge_region_extract(
        &(BridgeRegion){.blocks = blocks->items, .block_count = blocks->count});
    bridge_run_function_passes_silently(copy, specializer->target.size->machine, passes);
    CodeShape shape = shape_measure(copy);
    scratch_discard(&scratch);
    return shape;
}

static bool unrolling_spoils(const Specializer *specializer, const BlockList *blocks)
{
    CodeShape unrolled = shape_after(specializer, blocks, UNROLL);
    return unrolled.loops == 0 && unrolled.vector_share == 0 &&
           shape_after(specializer, blocks, VECTORIZE).vector_share > 0;
}

/* The preheader and the loop's blocks; none if the loop is not at risk. */
static BlockList blocks_at_risk(Arena *arena, BridgeFlow *flow, LLVMBasicBlockRef header)
{
    uint64_t trips = trips_from(flow, header);
    BridgeLoop *loop = bridge_flow_loop(flow, header);
    BlockList blocks = {0};
    if (trips < FEWEST_VECTOR_TRIPS || !bridge_loop_preheader(loop))
        return blocks;
    uint64_t instructions = 0;
    VECTOR_PUSH(arena, &blocks, bridge_loop_preheader(loop));
    for (size_t i = 0; i < bridge_loop_block_count(loop); i++) {
        VECTOR_PUSH(arena, &blocks, bridge_loop_block(loop, i));
        instructions += work_count_instructions(bridge_loop_block(loop, i));
    }
    return instructions * trips < MOST_UNROLLED_INSTRUCTIONS ? blocks : (BlockList){0};
}

void vector_loops_protect(const Specializer *specializer, LLVMValueRef function, const Map *headers)
{
    Arena arena = {0};
    VECTOR(BlockList) loops = {0};
    BridgeFlow *flow = bridge_flow_create(function);
    FOR_EACH_BLOCK (block, function) {
        BlockList blocks = map_get(headers, map_key(block)) == NO_INDEX
                               ? blocks_at_risk(&arena, flow, block)
                               : (BlockList){0};
        if (blocks.count)
            VECTOR_PUSH(&arena, &loops, blocks);
    }
    bridge_flow_destroy(flow);

    /* A region must start without phis. */
    for (size_t i = 0; i < loops.count; i++)
        loops.items[i].items[0] =
            bridge_split_before(LLVMGetBasicBlockTerminator(loops.items[i].items[0]));
    flow = bridge_flow_create(function);
    for (size_t i = 0; i < loops.count; i++)
        if (unrolling_spoils(specializer, &loops.items[i]))
            bridge_loop_delay_unrolling(bridge_flow_loop(flow, loops.items[i].items[1]));
    bridge_flow_destroy(flow);
    arena_release(&arena);
}
