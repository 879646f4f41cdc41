#include "specialize/candidate.h"

#include "profile/kind_names.h"
#include "specialize/copyable.h"
#include "specialize/observable.h"
#include "specialize/variants.h"
#include "llvm/region.h"

enum {
    /* A copy of about 15 kB. Larger regions are interpreters and state machines. */
    MAX_REGION_INSTRUCTIONS = 3000,
};

typedef struct {
    Arena *arena;
    const ProgramWork *program;
    const FoldingParameters *folding;
    BridgeFlow *flow;
    double calls;
} Finder;

const char *candidate_kind(const Candidate *candidate)
{
    return candidate->annotated ? SITE_KINDS[candidate->annotated->site.kind] : "constants";
}

LLVMValueRef candidate_copied_function(const Candidate *candidate)
{
    return is_call(candidate->anchor) ? LLVMGetCalledValue(candidate->anchor) : candidate->function;
}

bool candidate_changes_code(const Candidate *candidate)
{
    return candidate->annotated || candidate->variants.items[0].trial.clones.count;
}

void candidate_add_guarded_values(Arena *arena, const Candidate *candidate, ValueList *values)
{
    for (size_t i = 0; candidate->annotated && i < MAX_SITE_OPERANDS; i++)
        if (candidate->variants.items[0].constants[i])
            VECTOR_PUSH(arena, values, candidate->annotated->values[i]);
}

void candidate_mark_blocks(Arena *arena, const Candidate *candidate, Map *blocks)
{
    if (candidate->annotated)
        map_put(arena, blocks, map_key(candidate_guard_block(candidate)), 0);
    for (size_t i = 0; i < candidate->region.count; i++)
        map_put(arena, blocks, map_key(candidate->region.items[i]), 0);
}

bool candidate_meets_blocks(const Candidate *candidate, const Map *blocks)
{
    for (size_t i = 0; i < candidate->region.count; i++)
        if (map_get(blocks, map_key(candidate->region.items[i])) != NO_INDEX)
            return true;
    return candidate->annotated &&
           map_get(blocks, map_key(candidate_guard_block(candidate))) != NO_INDEX;
}

static double entries_of(const Finder *finder, LLVMBasicBlockRef block)
{
    return finder->calls * bridge_flow_frequency(finder->flow, block);
}

static BridgeLoop *loop_after(const Finder *finder, LLVMValueRef branch)
{
    if (!LLVMIsABranchInst(branch) || LLVMIsConditional(branch))
        return NULL;
    BridgeLoop *loop = bridge_flow_loop(finder->flow, LLVMGetSuccessor(branch, 0));
    return loop && bridge_loop_preheader(loop) == LLVMGetInstructionParent(branch) ? loop : NULL;
}

static SiteKind kind_of(const Candidate *candidate)
{
    return candidate->annotated ? candidate->annotated->site.kind : SITE_CALL;
}

static uint32_t usable_operands(const Finder *finder, const AnnotatedSite *annotated)
{
    LLVMValueRef place = annotated->anchor;
    bool fits = annotated->site.kind == SITE_CALL && is_call(place) && folding_callee(place);
    fits |= annotated->site.kind == SITE_LOOP && loop_after(finder, place);
    if (annotated->site.kind == SITE_LOAD && LLVMIsALoadInst(place)) {
        fits = true;
        place = LLVMGetNextInstruction(place);
    }
    uint32_t usable = 0;
    for (size_t i = 0; fits && i < MIN(annotated->site.operands.count, (size_t)MAX_SITE_OPERANDS);
         i++) {
        LLVMValueRef value = annotated->values[i];
        bool repeats = false;
        for (size_t j = 0; j < i; j++)
            repeats |= annotated->values[j] == value;
        if (value && !repeats && !LLVMIsConstant(value) && folding_can_record(value) &&
            bridge_flow_is_available(finder->flow, value, place))
            usable |= 1U << i;
    }
    return usable;
}

static double callee_work(const Finder *finder, LLVMValueRef call)
{
    uint32_t callee = map_get(&finder->program->index, map_key(LLVMGetCalledValue(call)));
    return callee == NO_INDEX ? 0 : finder->program->with_callees[callee];
}

/* An upper bound for a load, whose region is not known yet. */
static double work_in_reach(const Finder *finder, const Candidate *candidate)
{
    if (kind_of(candidate) == SITE_CALL)
        return candidate->entries * callee_work(finder, candidate->anchor);
    double work = 0;
    BridgeLoop *loop =
        kind_of(candidate) == SITE_LOOP ? loop_after(finder, candidate->anchor) : NULL;
    for (size_t i = 0; loop && i < bridge_loop_block_count(loop); i++)
        work += entries_of(finder, bridge_loop_block(loop, i)) *
                work_of_block(finder->program, bridge_loop_block(loop, i));
    if (loop)
        return work;
    Arena scratch = {0};
    FoldingUseList uses = folding_uses(&scratch, finder->folding, candidate->anchor);
    for (size_t i = 0; i < uses.count; i++)
        work +=
            entries_of(finder, LLVMGetInstructionParent(uses.items[i].user)) * uses.items[i].worth;
    arena_release(&scratch);
    return work;
}

/* As many of the operands as can be constant together without the program noticing. */
static uint32_t unobservable_operands(const Candidate *candidate)
{
    LLVMValueRef values[MAX_SITE_OPERANDS] = {0};
    uint32_t operands = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++) {
        if (!(candidate->usable >> i & 1U))
            continue;
        values[i] = candidate->annotated->values[i];
        if (observable_as_constants(values, MAX_SITE_OPERANDS))
            values[i] = NULL;
        else
            operands |= 1U << i;
    }
    return operands;
}

static void add_candidate(const Finder *finder, Candidate candidate, double least_work,
                          CandidateList *candidates)
{
    candidate.entries = entries_of(finder, LLVMGetInstructionParent(candidate.anchor));
    candidate.work = work_in_reach(finder, &candidate);
    if (candidate.annotated) {
        candidate.refusal = variants_start(&candidate);
        if (!candidate.variants.count)
            return;
    }
    if (candidate.refusal == REFUSAL_NONE && candidate.work < least_work)
        candidate.refusal = REFUSAL_COLD;
    if (candidate.annotated && candidate.refusal == REFUSAL_NONE) {
        candidate.usable = unobservable_operands(&candidate);
        candidate.refusal = candidate.usable ? variants_start(&candidate) : REFUSAL_OBSERVABLE;
    }

    if (candidate.annotated || (candidate.refusal == REFUSAL_NONE && candidate.entries >= 0.5))
        VECTOR_PUSH(finder->arena, candidates, candidate);
}

static bool passes_folding_constant(const Finder *finder, LLVMValueRef instruction)
{
    LLVMValueRef callee = is_call(instruction) ? folding_callee(instruction) : NULL;
    uint32_t mask = callee ? folding_mask(finder->folding, callee) : 0;
    for (unsigned i = 0; mask; i++, mask >>= 1U)
        if (mask & 1U && LLVMIsConstant(LLVMGetOperand(instruction, i)))
            return true;
    return false;
}

/* Returns the region's first block, which has one predecessor and no phis. */
static LLVMBasicBlockRef split_off(const Candidate *candidate)
{
    LLVMValueRef anchor = candidate->anchor;
    if (kind_of(candidate) == SITE_LOAD)
        return bridge_split_before(LLVMGetNextInstruction(anchor));
    if (LLVMIsACallInst(anchor))
        bridge_split_before(LLVMGetNextInstruction(anchor));
    return bridge_split_before(anchor);
}

/* Splitting must not part an alloca from the entry block, nor a musttail call from its return. */
static bool can_split(const Candidate *candidate)
{
    if (LLVMIsACallInst(candidate->anchor) &&
        LLVMGetTailCallKind(candidate->anchor) == LLVMTailCallKindMustTail)
        return false;
    for (LLVMValueRef at = candidate->anchor; at; at = LLVMGetNextInstruction(at))
        if (LLVMIsAAllocaInst(at))
            return false;
    return true;
}

static void add_with_predecessors(const Finder *finder, Map *seen, BlockList *region,
                                  LLVMBasicBlockRef block)
{
    size_t next = region->count;
    if (map_get(seen, map_key(block)) == NO_INDEX) {
        map_put(finder->arena, seen, map_key(block), 0);
        VECTOR_PUSH(finder->arena, region, block);
    }
    for (; next < region->count; next++) {
        FOR_EACH_USE (use, LLVMBasicBlockAsValue(region->items[next])) {
            LLVMValueRef user = LLVMGetUser(use);
            LLVMBasicBlockRef from =
                LLVMIsAInstruction(user) ? LLVMGetInstructionParent(user) : NULL;
            if (!from || map_get(seen, map_key(from)) != NO_INDEX ||
                !bridge_flow_reaches(finder->flow, from))
                continue;
            map_put(finder->arena, seen, map_key(from), 0);
            VECTOR_PUSH(finder->arena, region, from);
        }
    }
}

/* The blocks between the load and its uses in the same loop. Those in inner loops are left to the
 * loops' own candidates. */
static void add_load_region(const Finder *finder, Candidate *candidate)
{
    LLVMBasicBlockRef first = candidate->region.items[0];
    Map seen = {0};
    map_put(finder->arena, &seen, map_key(first), 0);
    FoldingUseList uses = folding_uses(finder->arena, finder->folding, candidate->anchor);
    for (size_t i = 0; i < uses.count; i++) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(uses.items[i].user);
        if (bridge_flow_reaches(finder->flow, block) &&
            bridge_flow_dominates(finder->flow, first, block) &&
            bridge_flow_loop(finder->flow, block) == bridge_flow_loop(finder->flow, first))
            add_with_predecessors(finder, &seen, &candidate->region, block);
    }
}

static void fill_region(const Finder *finder, Candidate *candidate)
{
    if (kind_of(candidate) == SITE_LOAD)
        add_load_region(finder, candidate);
    BridgeLoop *loop =
        kind_of(candidate) == SITE_LOOP ? loop_after(finder, candidate->anchor) : NULL;
    for (size_t i = 0; loop && i < bridge_loop_block_count(loop); i++)
        VECTOR_PUSH(finder->arena, &candidate->region, bridge_loop_block(loop, i));

    uint64_t instructions = 0;
    for (size_t i = 0; i < candidate->region.count; i++) {
        instructions += work_count_instructions(candidate->region.items[i]);
        if (!copyable_block(candidate->region.items[i]))
            candidate->refusal = REFUSAL_NOT_COPYABLE;
    }
    if (instructions > MAX_REGION_INSTRUCTIONS)
        candidate->refusal = REFUSAL_TOO_LARGE;
}

static void find_regions(Finder *finder, LLVMValueRef function, Candidate *candidates, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        Candidate *candidate = &candidates[i];
        if (candidate->refusal != REFUSAL_NONE)
            continue;
        bool calls = kind_of(candidate) == SITE_CALL;
        if ((calls && !copyable_function(folding_callee(candidate->anchor))) ||
            (candidate->annotated && !can_split(candidate))) {
            candidate->refusal = REFUSAL_NOT_COPYABLE;
        } else if (candidate->annotated) {
            LLVMBasicBlockRef first = split_off(candidate);
            VECTOR_PUSH(finder->arena, &candidate->region, first);
            any = true;
        }
    }
    if (!any)
        return;
    finder->flow = bridge_flow_create(function);
    for (size_t i = 0; i < count; i++)
        if (candidates[i].region.count)
            fill_region(finder, &candidates[i]);
    bridge_flow_destroy(finder->flow);
}

static void number_sites(LLVMValueRef function, Candidate *candidates, size_t count)
{
    Arena scratch = {0};
    Map ordinals = {0};
    ValueList instructions = sites_number_instructions(&scratch, function);
    for (uint32_t i = 0; i < instructions.count; i++)
        map_put(&scratch, &ordinals, map_key(instructions.items[i]), i);
    for (size_t i = 0; i < count; i++)
        candidates[i].site = map_get(&ordinals, map_key(candidates[i].anchor));
    arena_release(&scratch);
}

void candidates_find(Arena *arena, const ProgramWork *program, const FoldingParameters *folding,
                     LLVMValueRef function, double least_work, CandidateList *candidates)
{
    uint64_t calls = 0;
    if (!copyable_may_change(function) || !bridge_entry_count(function, &calls) || !calls)
        return;
    Finder finder = {arena, program, folding, bridge_flow_create(function), (double)calls};
    size_t first = candidates->count;
    AnnotatedSiteList sites = annotation_read(arena, function);
    for (size_t i = 0; i < sites.count; i++) {
        Candidate candidate = {
            .function = function, .anchor = sites.items[i].anchor, .annotated = &sites.items[i]};
        if (bridge_flow_reaches(finder.flow, LLVMGetInstructionParent(candidate.anchor)))
            candidate.usable = usable_operands(&finder, candidate.annotated);
        if (candidate.usable)
            add_candidate(&finder, candidate, least_work, candidates);
    }
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (passes_folding_constant(&finder, instruction))
                add_candidate(&finder, (Candidate){.function = function, .anchor = instruction},
                              least_work, candidates);
    bridge_flow_destroy(finder.flow);
    if (candidates->count == first)
        return;
    number_sites(function, candidates->items + first, candidates->count - first);
    find_regions(&finder, function, candidates->items + first, candidates->count - first);
}
