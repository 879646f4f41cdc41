/* A profile's branch weights average over all values, which would flatter a copy made for a short
 * loop. So both copies first get the weights that the constants imply. They are then simplified
 * but not vectorized: the vectorizer's checks and remainders get weights that are mere guesses.
 */
#include "specialize/trial.h"

#include "cost/scratch.h"
#include "specialize/clones.h"
#include "specialize/copyable.h"
#include "specialize/observable.h"
#include "specialize/substitute.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/prices.h"

#include <math.h>

#define COMBINE "instcombine<max-iterations=1;no-verify-fixpoint>"

static const char TRIAL_PASSES[] =
    "sroa,simplifycfg," COMBINE ",loop-mssa(licm,simple-loop-unswitch<nontrivial>),simplifycfg,"
    "loop(indvars,loop-deletion),loop-unroll<O3;no-partial;no-runtime;no-peeling;no-profile-"
    "peeling>,"
    "sroa,simplifycfg,early-cse<memssa>," COMBINE ",loop-mssa(licm),adce,simplifycfg,loop-simplify";

static const char VECTOR_PASSES[] =
    "loop-mssa(loop-rotate,licm),loop-vectorize," COMBINE
    ",simplifycfg,slp-vectorizer,vector-combine," COMBINE ",loop-simplify";

enum {
    MAX_CALL_DEPTH = 4,
    MAX_CLONE_INSTRUCTIONS = 3000,
    /* LLVM inlines a hot function this small, constants and all. */
    INLINED_BYTES = 100,
    CERTAIN_WEIGHT = 1 << 20,
    /* What trials may optimize at the default effort, beyond the module's own size. */
    FREE_TRIAL_INSTRUCTIONS = 10000,
    /* Setting up the passes takes about as long as optimizing this many instructions. */
    START_INSTRUCTIONS = 20,
    /* Folding and weighing both copies is this much quicker than optimizing one. */
    GLANCES_PER_TRIAL = 4,
    MOST_UNROLLED_TRIPS = 64,
    /* For each iteration: the loop's own instructions, and loads that become invariant. */
    UNROLLING_WORK = 5,
};

/* Shares of the generic work, and of another trial's hope. */
static const double LEAST_HOPE = 0.025;
static const double SAME_HOPE = 0.01;

/* Less than this share of a function's work is within a trial's error. */
static const double LEAST_CLONE_GAIN = 0.05;
/* Calls that are rarer than this, for each entry to their caller, are not looked into. */
static const double LEAST_CALL_FREQUENCY = 0.01;

static const Clone *try_clone(Specializer *specializer, uint32_t index, uint32_t depth);

bool trial_budget_is_spent(const Specializer *specializer)
{
    static const double SHARES[] = {0.5, 2.5, 10};
    const Options *options = specializer->options;
    double share = SHARES[options->force ? COUNT_OF(SHARES) - 1 : options->effort - 1];
    return !specializer->has_unlimited_trials &&
           (double)specializer->tried_instructions >
               (double)(specializer->program.instructions + FREE_TRIAL_INSTRUCTIONS) * share;
}

static void set_weights(LLVMBasicBlockRef generic, LLVMBasicBlockRef special, uint32_t if_true,
                        uint32_t if_false)
{
    bridge_set_branch_weights(LLVMGetBasicBlockTerminator(generic), if_true, if_false);
    bridge_set_branch_weights(LLVMGetBasicBlockTerminator(special), if_true, if_false);
}

static int constant_operands(LLVMValueRef value)
{
    int count = 0;
    for (int i = 0; LLVMIsAInstruction(value) && i < LLVMGetNumOperands(value); i++)
        count += LLVMIsConstant(LLVMGetOperand(value, (unsigned)i)) != 0;
    return count;
}

/* Whether the constants show in the loop's test, or in what its variables start from. */
static bool has_new_bounds(LLVMValueRef generic_test, LLVMValueRef special_test)
{
    if (constant_operands(special_test) > constant_operands(generic_test))
        return true;
    LLVMValueRef generic = generic_test;
    LLVMValueRef special = special_test;
    while (constant_operands(generic) && constant_operands(special) && !LLVMIsAPHINode(generic)) {
        generic = LLVMGetOperand(generic, 0);
        special = LLVMGetOperand(special, 0);
    }
    return constant_operands(special) > constant_operands(generic);
}

/* The two functions have the same blocks. Returns what unrolling may save in the loops that the
 * constants make short. */
static double align_weights(LLVMValueRef generic, LLVMValueRef special)
{
    double unrolling = 0;
    BridgeFlow *flow = bridge_flow_create(special);
    LLVMBasicBlockRef twin = LLVMGetFirstBasicBlock(generic);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(special); block;
         block = LLVMGetNextBasicBlock(block), twin = LLVMGetNextBasicBlock(twin)) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch))
            continue;
        LLVMValueRef condition = LLVMGetCondition(branch);
        if (LLVMIsAConstantInt(condition)) {
            bool taken = !LLVMIsNull(condition);
            set_weights(twin, block, taken ? CERTAIN_WEIGHT : 0, taken ? 0 : CERTAIN_WEIGHT);
            continue;
        }
        BridgeLoop *loop = bridge_flow_loop(flow, block);
        bool stays = loop && bridge_loop_contains(loop, LLVMGetSuccessor(branch, 0));
        if (!loop || stays == bridge_loop_contains(loop, LLVMGetSuccessor(branch, 1)))
            continue;
        uint32_t trips = bridge_flow_trip_count(flow, loop, block);
        if (!trips)
            continue;
        set_weights(twin, block, stays ? trips - 1 : 1, stays ? 1 : trips - 1);
        if (trips <= MOST_UNROLLED_TRIPS &&
            has_new_bounds(LLVMGetCondition(LLVMGetBasicBlockTerminator(twin)), condition))
            unrolling += bridge_flow_frequency(flow, block) * UNROLLING_WORK;
    }
    bridge_flow_destroy(flow);
    return unrolling;
}

/* What the function gains, for each entry, from the clones that its calls could go to. */
static double gain_from_calls(Specializer *specializer, LLVMValueRef function, uint32_t depth,
                              IndexList *clones)
{
    BridgeFlow *flow = bridge_flow_create(function);
    double gain = 0;
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            uint32_t index = clones_find(specializer, instruction);
            if (index == NO_INDEX || bridge_flow_frequency(flow, block) < LEAST_CALL_FREQUENCY)
                continue;
            const Clone *clone = try_clone(specializer, index, depth + 1);
            if (!clone->pays)
                continue;
            gain += bridge_flow_frequency(flow, block) * clone->trial.gain;
            if (clones)
                VECTOR_PUSH(&specializer->arena, clones, index);
        }
    }
    bridge_flow_destroy(flow);
    return gain;
}

static uint64_t instructions_in(LLVMValueRef function)
{
    uint64_t instructions = 0;
    FOR_EACH_BLOCK (block, function)
        instructions += work_count_instructions(block);
    return instructions;
}

static OwnWork optimized_work(Specializer *specializer, LLVMValueRef function)
{
    specializer->tried_instructions += START_INSTRUCTIONS + instructions_in(function);
    bridge_run_function_passes_silently(function, specializer->target.size->machine, TRIAL_PASSES);
    return work_of_function(function);
}

/* Most constants fold next to nothing, which shows without running the optimizer. */
static Trial compare(Specializer *specializer, LLVMValueRef generic, LLVMValueRef special,
                     uint32_t depth, const Trial *similar)
{
    specializer->tried_instructions +=
        (START_INSTRUCTIONS + instructions_in(generic)) / GLANCES_PER_TRIAL;
    clones_fold(specializer, generic);
    clones_fold(specializer, special);
    double unrolling = align_weights(generic, special);
    Trial trial = {.generic_work = work_of_function(generic).work};
    trial.gain = gain_from_calls(specializer, special, depth, &trial.clones) -
                 gain_from_calls(specializer, generic, depth, NULL);
    OwnWork own = work_of_function(special);
    double own_hope = trial.generic_work - own.work + unrolling;
    trial.hope = trial.gain + own_hope;
    trial.bytes = own.bytes;
    if (similar && fabs(trial.hope - similar->hope) <= SAME_HOPE * similar->hope) {
        trial.generic_work = similar->generic_work;
        trial.gain = similar->gain;
        trial.bytes = similar->bytes;
    } else if (own_hope > LEAST_HOPE * trial.generic_work) {
        trial.generic_work = optimized_work(specializer, generic).work;
        own = optimized_work(specializer, special);
        trial.gain += trial.generic_work - own.work;
        trial.bytes = own.bytes;
    }
    return trial;
}

typedef struct {
    LLVMValueRef generic;
    LLVMValueRef special;
} Copies;

static Copies copy_function(const Clone *clone)
{
    Copies copies = {.generic = bridge_function_copy(clone->function)};
    copies.special = bridge_function_copy(clone->function);
    clones_substitute(clone, copies.special);
    return copies;
}

static Copies copy_region(const Candidate *candidate, const Variant *variant)
{
    Arena arena = {0};
    BridgeRegion generic = substitute_region(&arena, candidate, NULL);
    BridgeRegion special = substitute_region(&arena, candidate, variant);
    Copies copies = {.generic = bridge_region_extract(&generic)};
    copies.special = bridge_region_extract(&special);
    arena_release(&arena);
    return copies;
}

static bool is_observable(const Clone *clone)
{
    LLVMValueRef parameters[32];
    size_t count = 0;
    for (unsigned i = 0; i < LLVMCountParams(clone->function); i++)
        if (clone->constants[i])
            parameters[count++] = LLVMGetParam(clone->function, i);
    return observable_as_constants(parameters, count);
}

/* A recursive call finds its clone tried, and not yet known to pay. */
static const Clone *try_clone(Specializer *specializer, uint32_t index, uint32_t depth)
{
    Clone *clone = specializer->clones.items[index];
    if (clone->is_tried || depth > MAX_CALL_DEPTH ||
        (depth > 1 && trial_budget_is_spent(specializer)))
        return clone;
    clone->is_tried = true;
    if (!copyable_function(clone->function) ||
        instructions_in(clone->function) > MAX_CLONE_INSTRUCTIONS || is_observable(clone))
        return clone;
    clone->is_legal = true;
    Scratch scratch = scratch_begin(specializer->module);
    Copies copies = copy_function(clone);
    clone->trial = compare(specializer, copies.generic, copies.special, depth, NULL);
    scratch_discard(&scratch);
    clone->pays = specializer->options->force ||
                  clone->trial.gain > LEAST_CLONE_GAIN * clone->trial.generic_work;
    return clone;
}

/* A guard on a call is there for the callee's clone, whether or not its trial gained. */
static void add_own_clone(Specializer *specializer, LLVMValueRef special, Trial *trial)
{
    FOR_EACH_BLOCK (block, special) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            uint32_t index = clones_find(specializer, instruction);
            if (index != NO_INDEX && specializer->clones.items[index]->is_legal)
                VECTOR_PUSH(&specializer->arena, &trial->clones, index);
        }
    }
}

Trial trial_of_variant(Specializer *specializer, const Candidate *candidate, const Variant *variant,
                       const Trial *similar)
{
    Scratch scratch = scratch_begin(specializer->module);
    Copies copies = copy_region(candidate, variant);
    Trial trial = compare(specializer, copies.generic, copies.special, 0, similar);
    if (is_call(candidate->anchor) && !trial.clones.count)
        add_own_clone(specializer, copies.special, &trial);
    scratch_discard(&scratch);
    return trial;
}

Trial trial_of_call(Specializer *specializer, LLVMValueRef call)
{
    Trial trial = {0};
    uint32_t index = clones_find(specializer, call);
    const Clone *clone = index == NO_INDEX ? NULL : try_clone(specializer, index, 1);
    if (clone && clone->pays &&
        (clone->trial.bytes > INLINED_BYTES || specializer->options->force)) {
        trial.gain = clone->trial.gain;
        VECTOR_PUSH(&specializer->arena, &trial.clones, index);
    }
    return trial;
}

static double static_cost(LLVMTargetMachineRef machine, LLVMValueRef function)
{
    BridgeFlow *flow = bridge_flow_create(function);
    BridgePrices *prices = bridge_prices_create(machine, function);
    double cost = 0;
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            cost += bridge_flow_frequency(flow, block) *
                    bridge_price(prices, instruction, BRIDGE_PRICE_THROUGHPUT);
    bridge_prices_destroy(prices);
    bridge_flow_destroy(flow);
    return cost;
}

static CodeShape shape_after(LLVMTargetMachineRef machine, LLVMValueRef function,
                             const char *passes)
{
    bridge_run_function_passes_silently(function, machine, passes);
    return shape_measure(function);
}

static Study study(const Specializer *specializer, LLVMValueRef generic, LLVMValueRef special)
{
    LLVMTargetMachineRef machine = specializer->target.size->machine;
    Study found = {.dependents = shape_find_dependents(generic, special)};
    clones_fold(specializer, generic);
    clones_fold(specializer, special);
    align_weights(generic, special);
    CodeShape unfolded = shape_measure(generic);
    CodeShape folded = shape_measure(special);
    found.folded_instructions = unfolded.instructions - folded.instructions;
    found.folded_work = unfolded.work - folded.work;
    found.before = shape_after(machine, generic, TRIAL_PASSES);
    found.after = shape_after(machine, special, TRIAL_PASSES);
    found.vectorized_before = shape_after(machine, generic, VECTOR_PASSES);
    found.vectorized_after = shape_after(machine, special, VECTOR_PASSES);
    found.cost_before = static_cost(machine, generic);
    found.cost_after = static_cost(machine, special);
    return found;
}

Study trial_study_variant(Specializer *specializer, const Candidate *candidate,
                          const Variant *variant)
{
    Scratch scratch = scratch_begin(specializer->module);
    Copies copies = copy_region(candidate, variant);
    Study found = study(specializer, copies.generic, copies.special);
    scratch_discard(&scratch);
    return found;
}

Study trial_study_clone(Specializer *specializer, Clone *clone)
{
    if (!clone->study) {
        Scratch scratch = scratch_begin(specializer->module);
        Copies copies = copy_function(clone);
        Study found = study(specializer, copies.generic, copies.special);
        clone->study = arena_copy(&specializer->arena, &found, 1, sizeof found);
        scratch_discard(&scratch);
    }
    return *clone->study;
}
