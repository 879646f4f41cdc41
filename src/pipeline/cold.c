/* Stock PGO saves bytes only in code that next to never ran. Here the cold blocks are the least
 * executed ones, up to a small share of the training's work, which bounds what can get slower.
 * A function with only such blocks is compiled as by -Oz. In other functions LLVM treats them as
 * it does code that never ran.
 *
 * A loop that never ran is another matter. Nothing is known of its cost, and it is where the next
 * input may spend its time: under -Oz, bzip2 and lz4 took 15% and 18% more instructions in modes
 * that training had left out. Its function is compiled as by -Os, which is about what stock PGO
 * does.
 */
#include "pipeline/cold.h"

#include "cost/call_graph.h"
#include "pipeline/exclude.h"
#include "pipeline/needy.h"
#include "pipeline/stock_passes.h"
#include "profile/block_counts.h"
#include "specialize/work.h"
#include "llvm/attributes.h"
#include "llvm/pgo.h"
#include "llvm/walk.h"

#include <stdlib.h>

/* Cold blocks together do at most this share of the work. It is below the least share that the
 * specializer looks at, which keeps generic copies out. */
static const double MOST_COLD_WORK = 0.003;
/* And each runs at most this often, as a share of the average instruction's count: in a program
 * with a flat profile nothing that ran is cold. */
static const double MOST_COLD_COUNT = 0.25;

enum {
    /* A callee up to this many instructions may be smaller inlined than called. */
    TINY_INSTRUCTIONS = 30,
};

static const char THRESHOLD[] = "function-inline-threshold";
/* LLVM's own limit at a cold call. */
static const char COLD_THRESHOLD[] = "45";

typedef enum {
    FOR_SPEED,
    FOR_SIZE,       /* as by -Os */
    FOR_LEAST_SIZE, /* as by -Oz */
} Level;

typedef struct {
    LLVMValueRef instruction;
    uint32_t callee; /* NO_INDEX for a call through a pointer */
    bool is_cold;
} Call;

typedef struct {
    Level level;
    bool is_cold;
    bool has_loop;
    uint64_t instructions;
    double incoming_calls;
    VECTOR(Call) calls; /* those that may be inlined */
} Reading;

typedef struct {
    Arena arena;
    CallGraph graph;
    Reading *readings; /* for each node */
    Map needs;
    double cold_count;
} Survey;

typedef struct {
    double count;
    double work;
} BlockWork;

static int compare_blocks(const void *left, const void *right)
{
    const BlockWork *a = left;
    const BlockWork *b = right;
    return a->count != b->count ? COMPARE(a->count, b->count) : COMPARE(a->work, b->work);
}

/* The highest count of a cold block. */
static double find_cold_count(LLVMModuleRef module)
{
    Arena arena = {0};
    VECTOR(BlockWork) blocks = {0};
    double total = 0;
    uint64_t instructions = 1;
    FOR_EACH_FUNCTION (function, module) {
        BlockCounts counts;
        if (!block_counts_create(&counts, function))
            continue;
        FOR_EACH_BLOCK (block, function) {
            double count = block_count(&counts, block);
            double work = count * work_of_block(NULL, block);
            VECTOR_PUSH(&arena, &blocks, (BlockWork){count, work});
            total += work;
            instructions += work_count_instructions(block);
        }
        block_counts_destroy(&counts);
    }
    if (blocks.count)
        qsort(blocks.items, blocks.count, sizeof *blocks.items, compare_blocks);
    double limit = MOST_COLD_COUNT * total / (double)instructions;
    double work = 0;
    for (size_t i = 0; i < blocks.count; i++) {
        work += blocks.items[i].work;
        /* Well below, since blocks that run equally often differ by rounding. */
        if (work > MOST_COLD_WORK * total)
            limit = MIN(limit, 0.9 * blocks.items[i].count);
    }
    arena_release(&arena);
    return MIN(MAX(limit, NEVER_RAN), HIGHEST_COUNT);
}

static bool may_change(LLVMValueRef function)
{
    return !exclude_is_marked(function) && !attribute_find(function, -1, "optnone") &&
           !attribute_find(function, -1, "optdebug");
}

static void note_calls(Survey *survey, Reading *caller, LLVMBasicBlockRef block, double count)
{
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (!is_call(instruction))
            continue;
        LLVMValueRef target = LLVMGetCalledValue(instruction);
        uint32_t callee = map_get(&survey->graph.index, map_key(target));
        if (callee != NO_INDEX)
            survey->readings[callee].incoming_calls += count;
        else if (LLVMIsAFunction(target) || LLVMIsAInlineAsm(target))
            continue;
        /* A profile must not decide whether the program links. */
        if (needy_level(&survey->needs, target) == NEED_TO_LINK) {
            caller->is_cold = false;
            continue;
        }
        VECTOR_PUSH(&survey->arena, &caller->calls,
                    (Call){instruction, callee, count <= survey->cold_count});
    }
}

/* Inlining takes counts from a callee, and can take all that its other callers need: a clone and
 * its generic function both carry the counts of the original. */
static void restore_entry_count(LLVMValueRef function, double incoming_calls)
{
    uint64_t entries;
    if (bridge_entry_count(function, &entries) && incoming_calls > 2 * (double)entries + 1)
        bridge_set_entry_count(function, (uint64_t)MIN(incoming_calls, HIGHEST_COUNT));
}

static void read_function(Survey *survey, uint32_t node)
{
    LLVMValueRef function = survey->graph.nodes.items[node].function;
    Reading *reading = &survey->readings[node];
    restore_entry_count(function, reading->incoming_calls);
    BlockCounts counts;
    bool is_counted = block_counts_create(&counts, function);
    reading->is_cold = is_counted && may_change(function) && !attribute_find(function, -1, "hot");
    reading->has_loop = !is_counted; /* for all we know */
    bool has_untrained_loop = false;
    if (is_counted) {
        FOR_EACH_BLOCK (block, function) {
            double count = block_count(&counts, block);
            reading->is_cold &= count <= survey->cold_count;
            reading->has_loop |= bridge_flow_loop(counts.flow, block) != NULL;
            reading->instructions += work_count_instructions(block);
            has_untrained_loop |= block_is_in_untrained_loop(&counts, block);
            note_calls(survey, reading, block, count);
        }
        block_counts_destroy(&counts);
    }
    if (attribute_find(function, -1, "minsize") || (reading->is_cold && !has_untrained_loop))
        reading->level = FOR_LEAST_SIZE;
    else if (attribute_find(function, -1, "optsize") || reading->is_cold)
        reading->level = FOR_SIZE;
}

static Survey survey_module(LLVMModuleRef module, double cold_count)
{
    Survey survey = {.cold_count = cold_count};
    survey.graph = call_graph_build(&survey.arena, module, CALLS_DIRECT);
    survey.needs = needy_find(&survey.arena, module);
    size_t count = survey.graph.nodes.count;
    survey.readings = ARENA_NEW(&survey.arena, Reading, count);
    IndexList *components = ARENA_NEW(&survey.arena, IndexList, count);
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(&survey.arena, &components[survey.graph.nodes.items[i].component], i);
    /* Callers first. */
    for (size_t component = count; component-- > 0;)
        for (size_t i = 0; i < components[component].count; i++)
            read_function(&survey, components[component].items[i]);
    return survey;
}

/* Inlined code is compiled as its new home is, and LLVM inlines a function's only call at any
 * size. So a hot loop could end up in a cold main. `callee` is NULL if unknown. */
static bool must_stay_apart(const Reading *caller, const Reading *callee)
{
    if (!callee)
        return caller->is_cold;
    if (callee->level < caller->level)
        return caller->is_cold && (callee->has_loop || callee->calls.count);
    return callee->is_cold && caller->level == FOR_SPEED &&
           callee->instructions > TINY_INSTRUCTIONS;
}

static void mark_call(const Survey *survey, const Reading *caller, const Call *call)
{
    const Reading *callee = call->callee == NO_INDEX ? NULL : &survey->readings[call->callee];
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(call->instruction));
    if (attribute_applies_to_call(call->instruction, "alwaysinline"))
        return;
    if (must_stay_apart(caller, callee))
        attribute_set(call->instruction, "noinline", true);
    else if (call->is_cold && caller->level == FOR_SPEED && callee && !callee->has_loop)
        attribute_add(call->instruction, -1,
                      attribute_create_string(context, THRESHOLD, COLD_THRESHOLD));
}

static void mark_functions(LLVMModuleRef module, double cold_count)
{
    Survey survey = survey_module(module, cold_count);
    for (size_t i = 0; i < survey.graph.nodes.count; i++) {
        LLVMValueRef function = survey.graph.nodes.items[i].function;
        const Reading *reading = &survey.readings[i];
        if (reading->is_cold) {
            attribute_set(function, "optsize", true);
            attribute_set(function, "minsize", reading->level == FOR_LEAST_SIZE);
        }
        for (size_t j = 0; j < reading->calls.count && may_change(function); j++)
            mark_call(&survey, reading, &reading->calls.items[j]);
    }
    arena_release(&survey.arena);
}

bool cold_catch_up(LLVMModuleRef module, const Options *options, StringList deferred,
                   const Report *report, Error *error)
{
    BridgeThresholds stock;
    if (!options->cold || report->transformations >= options->bisect ||
        !bridge_pgo_thresholds(module, &stock))
        return stock_passes_catch_up(module, options, deferred, error);
    double cold_count = find_cold_count(module);
    mark_functions(module, cold_count);
    if (!stock_passes_catch_up_half(module, options, deferred, BRIDGE_SIMPLIFY, error))
        return false;
    /* Some functions have now lost their hot calls to inlining. */
    mark_functions(module, cold_count);
    /* Not sooner: the inliner would take a rare call of a long loop for cold, and keep its
     * constant arguments from it. That cost speex a tenth more instructions. */
    uint64_t most_cold = (uint64_t)cold_count;
    bridge_pgo_raise_thresholds(module, (BridgeThresholds){most_cold, most_cold + 1});
    /* The linker's pipeline unrolls. Doing it twice cost opus a seventh more code. */
    return stock_passes_catch_up_half(module, options, deferred, BRIDGE_VECTORIZE, error);
}
