/* Blocks that end alike are fused from their ends. That gives their predecessors a successor in
 * common, so repeating it fuses whole arms. What two arms of one branch share before they differ
 * again is found by alignment.
 */
#include "region/fuse.h"

#include "cost/call_graph.h"
#include "region/fusion.h"
#include "shrink/scope.h"
#include "llvm/silent.h"
#include "llvm/surgery.h"

enum {
    MOST_SWEEPS = 40,
    /* Of blocks that end alike, or arms of one switch; more are taken in turns. */
    MOST_RUNS = 64,
};

typedef VECTOR(Run) RunList;

typedef struct {
    Arena arena;
    Shrinker *shrinker;
    const Prices *prices;
    LLVMValueRef function;
    int32_t least_gain;
    Map spared; /* blocks that must stay fast */
    Fused fused;
    /* For one sweep. */
    Arena sweep;
    RunReader reader;
} Fuser;

typedef struct {
    Fusion fusion;
    int32_t gain;
} Best;

static bool is_spared(const Fuser *fuser, LLVMBasicBlockRef block)
{
    return map_get(&fuser->spared, map_key(block)) != NO_INDEX;
}

static void consider(Fuser *fuser, Best *best, Fusion fusion)
{
    int32_t gain = 0;
    if (!fusion_weigh(fuser->prices, &fusion, &gain) || gain < fuser->least_gain ||
        (best->fusion.runs && gain <= best->gain))
        return;
    fusion.runs = arena_copy(&fuser->sweep, fusion.runs, fusion.run_count, sizeof(Run));
    *best = (Best){fusion, gain};
}

static void apply(Fuser *fuser, const Best *best)
{
    fusion_apply(&fuser->shrinker->rules, &best->fusion);
    fuser->fused.places += best->fusion.run_count;
    fuser->fused.gain += best->gain;
}

static const Line *from_end(const Run *run, uint32_t depth)
{
    return depth < run->count ? &run->lines[run->count - 1 - depth] : NULL;
}

/* The blocks agree in their last `depth` lines. One misfit must not keep the others apart, so
 * those are tried that can each be fused with the first. */
static void consider_ends(Fuser *fuser, Best *best, RunList blocks, uint32_t depth)
{
    Run ends[MOST_RUNS];
    for (size_t first = 0; first < MIN(blocks.count - 1, (size_t)2); first++) {
        uint32_t count = 0;
        for (size_t i = first; i < blocks.count; i++) {
            ends[count] = (Run){from_end(&blocks.items[i], depth - 1), depth};
            Run pair[] = {ends[0], ends[count]};
            int32_t gain = 0;
            count += !count || (fusion_weigh(fuser->prices, &(Fusion){pair, 2, NULL}, &gain) &&
                                gain > MIN(fuser->least_gain - 1, 0));
        }
        if (count > 1)
            consider(fuser, best, (Fusion){ends, count, NULL});
        if (count == blocks.count)
            return;
    }
}

typedef VECTOR(RunList) RunGroups;

/* Splits the list by the shape of the line `depth` from the end, and keeps its order. */
static RunGroups group_by_line(Fuser *fuser, RunList blocks, uint32_t depth)
{
    RunGroups groups = {0};
    Map by_shape = {0};
    for (size_t i = 0; i < blocks.count; i++) {
        const Line *line = from_end(&blocks.items[i], depth);
        if (!line)
            continue;
        uint32_t group = map_get(&by_shape, line->shape);
        if (group >= groups.count || groups.items[group].count == MOST_RUNS) {
            group = (uint32_t)groups.count;
            map_put(&fuser->sweep, &by_shape, line->shape, group);
            VECTOR_PUSH(&fuser->sweep, &groups, (RunList){0});
        }
        VECTOR_PUSH(&fuser->sweep, &groups.items[group], blocks.items[i]);
    }
    return groups;
}

static void search_ends(Fuser *fuser, Best *best, RunList blocks, uint32_t depth)
{
    if (blocks.count < 2)
        return;
    consider_ends(fuser, best, blocks, depth);
    RunGroups groups = group_by_line(fuser, blocks, depth);
    for (size_t i = 0; i < groups.count; i++)
        search_ends(fuser, best, groups.items[i], depth + 1);
}

/* Fusing one class leaves the instructions of the others as they were read. */
static void fuse_classes(Fuser *fuser, RunList blocks, uint32_t depth)
{
    RunGroups classes = group_by_line(fuser, blocks, depth);
    for (size_t i = 0; i < classes.count; i++) {
        LLVMValueRef last = from_end(&classes.items[i].items[0], depth)->instruction;
        /* There is nothing to gain from these alone. */
        if (!depth && (is_jump(last) || !LLVMGetNumSuccessors(last))) {
            fuse_classes(fuser, classes.items[i], 1);
            continue;
        }
        Best best = {0};
        search_ends(fuser, &best, classes.items[i], depth + 1);
        if (best.fusion.runs)
            apply(fuser, &best);
    }
}

static void fuse_ends(Fuser *fuser)
{
    RunList blocks = {0};
    FOR_EACH_BLOCK (block, fuser->function)
        if (!is_spared(fuser, block))
            VECTOR_PUSH(&fuser->sweep, &blocks, runs_read(&fuser->reader, block));
    fuse_classes(fuser, blocks, 0);
}

/* An arm's code, without its terminator or a call that must stay a jump. */
static Run read_arm(Fuser *fuser, LLVMBasicBlockRef block)
{
    Run run = runs_read(&fuser->reader, block);
    run.count -= run.count > 0;
    for (uint32_t i = 0; i < run.count; i++)
        if (call_is_in_tail_position(run.lines[i].instruction))
            run.count = i;
    return run;
}

/* Tries each longest stretch that the two have in common. */
static void search_pair(Fuser *fuser, Best *best, LLVMValueRef choice, Run a, Run b)
{
    for (uint32_t i = 0; i < a.count; i++) {
        for (uint32_t j = 0; j < b.count; j++) {
            if (i && j && a.lines[i - 1].shape == b.lines[j - 1].shape)
                continue;
            uint32_t count = 0;
            while (i + count < a.count && j + count < b.count &&
                   a.lines[i + count].shape == b.lines[j + count].shape)
                count++;
            Run pair[] = {{a.lines + i, count}, {b.lines + j, count}};
            if (count)
                consider(fuser, best, (Fusion){pair, 2, choice});
        }
    }
}

static bool has_shapes(const Line *lines, const Run *model)
{
    for (uint32_t i = 0; i < model->count; i++)
        if (lines[i].shape != model->lines[i].shape)
            return false;
    return true;
}

static void add_arm(Fuser *fuser, Best *best, Run arm)
{
    Run runs[MOST_RUNS];
    Fusion wider = best->fusion;
    memcpy(runs, wider.runs, wider.run_count * sizeof *runs);
    wider.runs = runs;
    wider.run_count++;
    for (uint32_t i = 0; i + runs[0].count <= arm.count; i++) {
        runs[wider.run_count - 1] = (Run){arm.lines + i, runs[0].count};
        if (has_shapes(arm.lines + i, &runs[0]))
            consider(fuser, best, wider);
    }
}

static void fuse_arms(Fuser *fuser, LLVMValueRef choice)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(choice);
    IndexList places = {0};
    Map seen = {0};
    for (unsigned i = 0; i < LLVMGetNumSuccessors(choice) && places.count < MOST_RUNS; i++) {
        LLVMBasicBlockRef arm = LLVMGetSuccessor(choice, i);
        if (map_get(&seen, map_key(arm)) == NO_INDEX && !is_spared(fuser, arm) &&
            bridge_unique_predecessor(arm) == block)
            VECTOR_PUSH(&fuser->sweep, &places, i);
        map_put(&fuser->sweep, &seen, map_key(arm), 0);
    }
    RunList arms = {0};
    for (size_t i = 0; places.count > 1 && i < places.count; i++)
        VECTOR_PUSH(&fuser->sweep, &arms,
                    read_arm(fuser, LLVMGetSuccessor(choice, places.items[i])));
    /* Similar cases are mostly written next to each other. */
    for (size_t i = 0; i + 1 < arms.count; i++) {
        Best best = {0};
        search_pair(fuser, &best, choice, arms.items[i], arms.items[i + 1]);
        if (!best.fusion.runs)
            continue;
        for (size_t j = i + 2; j < arms.count; j++)
            add_arm(fuser, &best, arms.items[j]);
        apply(fuser, &best);
        return;
    }
}

static void fuse_all_arms(Fuser *fuser)
{
    ValueList choices = {0};
    FOR_EACH_BLOCK (block, fuser->function) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        if (LLVMIsASwitchInst(end) || (LLVMIsABranchInst(end) && LLVMIsConditional(end)))
            VECTOR_PUSH(&fuser->sweep, &choices, end);
    }
    for (size_t i = 0; i < choices.count; i++)
        fuse_arms(fuser, choices.items[i]);
}

/* Returns false unless the block only passes its exception on, and says to where and how. */
static bool describe_pad(Key *key, LLVMBasicBlockRef block)
{
    LLVMValueRef pad = LLVMGetFirstInstruction(block);
    if (!LLVMIsALandingPadInst(pad) || !is_jump(LLVMGetNextInstruction(pad)) ||
        bridge_is_used_beyond(pad, block))
        return false;
    shape_of_label(key, pad);
    LLVMBasicBlockRef next = LLVMGetSuccessor(LLVMGetNextInstruction(pad), 0);
    key_add_word(key, map_key(next), 0);
    for (LLVMValueRef phi = LLVMGetFirstInstruction(next); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        LLVMValueRef value = bridge_incoming_value(phi, block);
        key_add_word(key, value == pad ? 0 : map_key(value), 0);
    }
    return true;
}

/* Each pad takes a jump, and keeps the entries of its calls apart in the exception table. */
static void fuse_pads(Fuser *fuser)
{
    RunReader *reader = &fuser->reader;
    Map by_key = {0};
    VECTOR(LLVMBasicBlockRef) kept = {0};
    for (LLVMBasicBlockRef next = LLVMGetFirstBasicBlock(fuser->function); next;) {
        LLVMBasicBlockRef block = next;
        next = LLVMGetNextBasicBlock(next);
        if (is_spared(fuser, block) || !describe_pad(&reader->key, block))
            continue;
        uint32_t key = key_finish(&reader->keys, &reader->key);
        uint32_t twin = map_get(&by_key, key);
        if (twin >= kept.count) {
            map_put(&fuser->sweep, &by_key, key, (uint32_t)kept.count);
            VECTOR_PUSH(&fuser->sweep, &kept, block);
            continue;
        }
        fuser->fused.places++;
        fuser->fused.gain += price_of_instruction(fuser->prices, LLVMGetFirstInstruction(block));
        bridge_replace_pad(block, kept.items[twin]);
    }
}

/* Spared blocks are known by their addresses, which a deleted block would pass on. */
static void straighten(const Fuser *fuser)
{
    if (!fuser->spared.count)
        bridge_straighten(fuser->function);
}

static bool sweep(Fuser *fuser, void (*step)(Fuser *))
{
    uint32_t before = fuser->fused.places;
    runs_start_reading(&fuser->reader, &fuser->sweep, &fuser->shrinker->rules, fuser->prices,
                       &fuser->shrinker->target);
    step(fuser);
    arena_release(&fuser->sweep);
    if (fuser->fused.places == before)
        return false;
    straighten(fuser);
    return true;
}

Fused fuse_function(Shrinker *shrinker, const Prices *prices, LLVMValueRef function,
                    int32_t least_gain)
{
    Fuser fuser = {
        .shrinker = shrinker, .prices = prices, .function = function, .least_gain = least_gain};
    bool *covered = ARENA_NEW(&fuser.arena, bool, LLVMCountBasicBlocks(function));
    bool goes_on = scope_covers_blocks(shrinker->options, function, covered);
    FOR_EACH_BLOCK (block, function)
        if (!*covered++)
            map_put(&fuser.arena, &fuser.spared, map_key(block), 0);
    silent_drop_last_ends(function);
    straighten(&fuser);
    for (int i = 0; goes_on && i < MOST_SWEEPS; i++) {
        goes_on = LLVMHasPersonalityFn(function) && sweep(&fuser, fuse_pads);
        goes_on |= sweep(&fuser, fuse_ends);
        goes_on = goes_on || sweep(&fuser, fuse_all_arms);
    }
    silent_pin_starts(function);
    arena_release(&fuser.arena);
    return fuser.fused;
}
