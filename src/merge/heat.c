/* Turns an estimate into a price for slowing code down, without trusting it too far.
 *
 * A region is a loop without its inner loops, or a function without its loops. Slowing a region by
 * some fraction slows the program by that fraction of the region's share of the run, and a share is
 * known in one of three ways:
 *
 *     counted   a profile saw the function run
 *     bounded   nothing on any way to it repeats an unknown number of times, so its cost is about
 *               right, and is compared with a short run
 *     guessed   anything else. The estimate may be wrong by orders of magnitude, so the share has a
 *               floor, which follows from the function's share of the code.
 *
 * With that floor, even code that is wrongly thought cold merges only if it gets little slower.
 */
#include "merge/heat.h"

#include "llvm/flow.h"
#include "llvm/ir.h"

/* One percent of run time is worth this many percent of code. A pair saves at most half of its
 * bytes, so if it takes its share of the run it gets at most 2% slower, the limit for a program. */
static const double EXCHANGE_RATE = 25;
/* A function that is guessed to be far colder than its size suggests gets a lower floor, down to
 * this part of its share of the code. Merging added 0.001% to the instructions of Lua's workload at
 * this value, 1.3% at 0.02 and 6.4% at 0; at 1 nothing merged. */
static const double LOWEST_FLOOR = 0.1;
static const double GUESS_DOUBT = 10;
/* Up to this many instructions the floor stays whole, since any one function may be all the run. */
static const double SMALL_PROGRAM = 2000;
/* The next input may spend its time elsewhere than the training did. */
static const double PROFILE_DOUBT = 4;
/* A run whose speed matters executes this much for each instruction of the program, at least. */
static const double SHORTEST_RUN = 1e4;
static const double BYTES_PER_INSTRUCTION = 4;

typedef struct {
    Arena scratch;
    const CostEstimate *estimate;
    /* For each function: */
    double *instructions;
    double *incoming_calls;
    bool *repeats; /* may be called any number of times */
    double all_instructions;
} Thermometer;

static bool is_startup_code(LLVMValueRef function)
{
    const char *section = LLVMGetSection(function);
    return strcmp(name_of(function), "main") == 0 ||
           (section && strcmp(section, ".text.startup") == 0);
}

static bool has_unknown_callers(LLVMValueRef function)
{
    if (is_startup_code(function))
        return false;
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use))
            return true;
    return !has_local_linkage(function);
}

static bool is_in_open_loop(const FunctionCost *function, uint32_t loop)
{
    for (; loop != NO_INDEX; loop = function->loops.items[loop].parent)
        if (function->loops.items[loop].source != TRIPS_CONSTANT)
            return true;
    return false;
}

/* Such a block runs once, or else beside an exception or a longjmp that takes far longer. */
static bool is_failure(LLVMBasicBlockRef block)
{
    LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first))
        first = LLVMGetNextInstruction(first);
    return LLVMIsAUnreachableInst(last) || LLVMIsAResumeInst(last) || LLVMIsALandingPadInst(first);
}

static void mark_repeating(Thermometer *thermometer, IndexList *queue, uint32_t function)
{
    if (thermometer->repeats[function])
        return;
    thermometer->repeats[function] = true;
    VECTOR_PUSH(&thermometer->scratch, queue, function);
}

static void find_repeating(Thermometer *thermometer)
{
    const CostEstimate *estimate = thermometer->estimate;
    IndexList queue = {0};
    for (uint32_t i = 0; i < estimate->functions.count; i++) {
        const FunctionCost *function = &estimate->functions.items[i];
        if (function->is_recursive || has_unknown_callers(function->function))
            mark_repeating(thermometer, &queue, i);
        for (size_t j = 0; j < function->sites.count; j++) {
            const CallCost *site = &function->sites.items[j];
            if (is_in_open_loop(function, function->blocks.items[site->block].loop))
                mark_repeating(thermometer, &queue, site->callee);
        }
    }
    for (size_t at = 0; at < queue.count; at++) {
        const FunctionCost *function = &estimate->functions.items[queue.items[at]];
        if (attribute_find(function->function, -1, "cold"))
            continue;
        for (size_t j = 0; j < function->sites.count; j++) {
            const CallCost *site = &function->sites.items[j];
            if (!is_failure(function->blocks.items[site->block].block))
                mark_repeating(thermometer, &queue, site->callee);
        }
    }
}

static void count_code_and_calls(Thermometer *thermometer)
{
    for (size_t i = 0; i < thermometer->estimate->functions.count; i++) {
        const FunctionCost *function = &thermometer->estimate->functions.items[i];
        FOR_EACH_BLOCK (block, function->function)
            FOR_EACH_INSTRUCTION (instruction, block)
                thermometer->instructions[i] += !LLVMIsADbgInfoIntrinsic(instruction);
        thermometer->all_instructions += thermometer->instructions[i];
        for (size_t j = 0; j < function->sites.count; j++) {
            const CallCost *site = &function->sites.items[j];
            if (!site->is_indirect)
                thermometer->incoming_calls[site->callee] += function->calls * site->frequency;
        }
    }
}

static double least_share(const Thermometer *thermometer, uint32_t index)
{
    const CostEstimate *estimate = thermometer->estimate;
    double of_code = thermometer->instructions[index] / thermometer->all_instructions;
    double of_run = estimate->functions.items[index].cost / MAX(estimate->total, 1);
    double lowest = MAX(LOWEST_FLOOR, SMALL_PROGRAM / thermometer->all_instructions);
    return MIN(of_code, MAX(GUESS_DOUBT * of_run, lowest * of_code));
}

/* `cost` is the region's for one call, and `loop` is NO_INDEX for the one outside loops. */
static double share_of_run(const Thermometer *thermometer, uint32_t index, uint32_t loop,
                           double cost)
{
    const FunctionCost *function = &thermometer->estimate->functions.items[index];
    double total = MAX(thermometer->estimate->total, 1);
    double short_run = SHORTEST_RUN * thermometer->all_instructions;
    /* Inlining takes counts from a callee, and can take all that its other callers need: behind a
     * guard, both the generic code and the copy carry the counts of the original. */
    double calls = MAX(function->calls, thermometer->incoming_calls[index]);
    uint64_t entries = 0;
    if (bridge_entry_count(function->function, &entries) && entries)
        return PROFILE_DOUBT * calls * cost / total;
    if (!thermometer->repeats[index] && !is_in_open_loop(function, loop))
        return MAX(calls, 1) * cost / short_run;
    return MAX(function->calls * cost / total, least_share(thermometer, index));
}

static size_t region_of(const FunctionCost *function, const BlockCost *block)
{
    return block->loop == NO_INDEX ? function->loops.count : block->loop;
}

static Heat find_heat(Thermometer *thermometer, Arena *arena, uint32_t index)
{
    const FunctionCost *function = &thermometer->estimate->functions.items[index];
    double *costs = ARENA_NEW(&thermometer->scratch, double, function->loops.count + 1);
    for (size_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        costs[region_of(function, block)] += block->frequency * MAX(block->price, 1);
    }
    double run_bytes = EXCHANGE_RATE * BYTES_PER_INSTRUCTION * thermometer->all_instructions;
    Heat heat = {.weights = ARENA_NEW(arena, double, function->blocks.count)};
    for (uint32_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        double cost = costs[region_of(function, block)];
        map_put(arena, &heat.blocks, map_key(block->block), i);
        if (cost > 0)
            heat.weights[i] = run_bytes * share_of_run(thermometer, index, block->loop, cost) *
                              block->frequency / cost;
    }
    return heat;
}

Heat *heat_find(Arena *arena, const CostEstimate *estimate)
{
    size_t count = estimate->functions.count;
    Thermometer thermometer = {.estimate = estimate};
    thermometer.instructions = ARENA_NEW(&thermometer.scratch, double, count);
    thermometer.incoming_calls = ARENA_NEW(&thermometer.scratch, double, count);
    thermometer.repeats = ARENA_NEW(&thermometer.scratch, bool, count);
    count_code_and_calls(&thermometer);
    find_repeating(&thermometer);
    Heat *heats = ARENA_NEW(arena, Heat, count);
    for (uint32_t i = 0; i < count; i++)
        heats[i] = find_heat(&thermometer, arena, i);
    arena_release(&thermometer.scratch);
    return heats;
}

/* NO_INDEX for a block that an earlier merge has put on an invoke's edge. */
static uint32_t block_of(const Heat *heat, const Step *step)
{
    return map_get(&heat->blocks, map_key(LLVMGetInstructionParent(step->instruction)));
}

double *heat_of_steps(Arena *arena, const Heat *heat, const Body *body)
{
    double *weights = ARENA_NEW(arena, double, body->steps.count);
    double weight = 0;
    /* Backwards, because a label has no instruction to tell its block by. */
    for (size_t i = body->steps.count; i-- > 0;) {
        const Step *step = &body->steps.items[i];
        uint32_t block = step->ends_block ? block_of(heat, step) : NO_INDEX;
        if (block != NO_INDEX)
            weight = heat->weights[block];
        weights[i] = weight;
    }
    return weights;
}

void heat_add(Heat *kept, const Body *kept_body, const Heat *other, const Body *other_body)
{
    for (size_t i = 0; i < kept_body->steps.count; i++) {
        if (!kept_body->steps.items[i].ends_block)
            continue;
        uint32_t into = block_of(kept, &kept_body->steps.items[i]);
        uint32_t from = block_of(other, &other_body->steps.items[i]);
        if (into != NO_INDEX && from != NO_INDEX)
            kept->weights[into] += other->weights[from];
    }
}
