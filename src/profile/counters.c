/* `pgo-instr-gen` marks where to count with intrinsics. LLVM would lower them for compiler-rt's
 * runtime; here they become plain additions to one array.
 */
#include "profile/counters.h"

#include "support/map.h"
#include "llvm/flow.h"
#include "llvm/ir.h"
#include "llvm/passes.h"

#define MARKER_PREFIX "llvm.instrprof."
#define INCREMENT_PREFIX MARKER_PREFIX "increment"

enum {
    /* The operands of an increment. */
    HASH_OPERAND = 1,
    COUNT_OPERAND = 2,
    INDEX_OPERAND = 3,
    STEP_OPERAND = 4,
    /* With more, the sums spill, and a short loop pays more at its exit than it saved. */
    MAX_LOCAL_SUMS = 8,
    MAX_EXIT_ADDITIONS = 16,
};

typedef VECTOR(LLVMBasicBlockRef) BlockList;

typedef struct {
    Arena scratch;
    LLVMBuilderRef builder;
    LLVMTypeRef word;
    LLVMValueRef array;
    uint64_t first_counter; /* of the current function */
    const char *harmless_prefix;
} Lowering;

static bool starts_with(const char *text, const char *prefix)
{
    return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_increment(LLVMValueRef instruction)
{
    return starts_with(intrinsic_name(instruction), INCREMENT_PREFIX);
}

static uint64_t constant_operand(LLVMValueRef call, unsigned index)
{
    return LLVMConstIntGetZExtValue(LLVMGetOperand(call, index));
}

static ValueList find_markers(Arena *arena, LLVMValueRef function)
{
    ValueList markers = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (starts_with(intrinsic_name(instruction), MARKER_PREFIX))
                VECTOR_PUSH(arena, &markers, instruction);
    return markers;
}

static void describe_counters(Arena *arena, LLVMValueRef function, ProfileFunction *record)
{
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (!is_increment(instruction))
                continue;
            size_t count = constant_operand(instruction, COUNT_OPERAND);
            record->flow_hash = constant_operand(instruction, HASH_OPERAND);
            record->counts.items = ARENA_NEW(arena, uint64_t, count);
            record->counts.count = record->counts.capacity = count;
            return;
        }
    }
}

static LLVMValueRef counter_of(const Lowering *lowering, LLVMValueRef increment)
{
    LLVMValueRef index = LLVMConstInt(
        lowering->word, lowering->first_counter + constant_operand(increment, INDEX_OPERAND), 0);
    return LLVMConstInBoundsGEP2(lowering->word, lowering->array, &index, 1);
}

static void build_addition(Lowering *lowering, LLVMValueRef address, LLVMValueRef amount)
{
    LLVMValueRef old = LLVMBuildLoad2(lowering->builder, lowering->word, address, "");
    LLVMBuildStore(lowering->builder, LLVMBuildAdd(lowering->builder, old, amount, ""), address);
}

static void lower_increment(Lowering *lowering, LLVMValueRef increment, LLVMValueRef address)
{
    LLVMPositionBuilderBefore(lowering->builder, increment);
    /* A step is the condition of a select, which may be poison. */
    LLVMValueRef step =
        LLVMGetNumArgOperands(increment) > STEP_OPERAND
            ? LLVMBuildFreeze(lowering->builder, LLVMGetOperand(increment, STEP_OPERAND), "")
            : LLVMConstInt(lowering->word, 1, 0);
    build_addition(lowering, address, step);
    LLVMInstructionEraseFromParent(increment);
}

static void position_at_start(LLVMBuilderRef builder, LLVMBasicBlockRef block)
{
    LLVMValueRef first = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(first) || LLVMIsALandingPadInst(first))
        first = LLVMGetNextInstruction(first);
    LLVMPositionBuilderBefore(builder, first);
}

/* The sum is 0 outside the loop, so an exit block may be reached from elsewhere too. */
static void count_locally(Lowering *lowering, LLVMValueRef increment, BlockList exits)
{
    LLVMBuilderRef builder = lowering->builder;
    LLVMValueRef zero = LLVMConstNull(lowering->word);
    position_at_start(builder, LLVMGetEntryBasicBlock(function_of(increment)));
    LLVMValueRef sum = LLVMBuildAlloca(builder, lowering->word, "count");
    LLVMBuildStore(builder, zero, sum);
    for (size_t i = 0; i < exits.count; i++) {
        position_at_start(builder, exits.items[i]);
        build_addition(lowering, counter_of(lowering, increment),
                       LLVMBuildLoad2(builder, lowering->word, sum, ""));
        LLVMBuildStore(builder, zero, sum);
    }
    lower_increment(lowering, increment, sum);
}

/* A call may exit, fork or flush. So may a signal handler, which a volatile or atomic access
 * suggests the loop is waiting for; such a loop does not vectorize anyway. */
static bool needs_counts_in_memory(const Lowering *lowering, LLVMValueRef instruction)
{
    if (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction))
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return is_call(instruction) && !intrinsic_name(instruction) &&
           !starts_with(name_of(LLVMGetCalledValue(instruction)), lowering->harmless_prefix);
}

static BlockList find_exits(Arena *arena, BridgeLoop *loop)
{
    BlockList exits = {0};
    Map seen = {0};
    for (size_t i = 0; i < bridge_loop_block_count(loop); i++) {
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(bridge_loop_block(loop, i));
        for (unsigned j = 0; j < LLVMGetNumSuccessors(terminator); j++) {
            LLVMBasicBlockRef next = LLVMGetSuccessor(terminator, j);
            if (bridge_loop_contains(loop, next) || map_get(&seen, map_key(next)) != NO_INDEX)
                continue;
            map_put(arena, &seen, map_key(next), 0);
            VECTOR_PUSH(arena, &exits, next);
        }
    }
    return exits;
}

/* A store to a counter in every iteration would keep the loop from being vectorized. */
static void lower_innermost_loop(Lowering *lowering, BridgeLoop *loop)
{
    ValueList increments = {0};
    for (size_t i = 0; i < bridge_loop_block_count(loop); i++) {
        FOR_EACH_INSTRUCTION (instruction, bridge_loop_block(loop, i)) {
            if (needs_counts_in_memory(lowering, instruction))
                return;
            if (is_increment(instruction))
                VECTOR_PUSH(&lowering->scratch, &increments, instruction);
        }
    }
    BlockList exits = find_exits(&lowering->scratch, loop);
    if (!exits.count || increments.count > MAX_LOCAL_SUMS ||
        increments.count * exits.count > MAX_EXIT_ADDITIONS)
        return;
    for (size_t i = 0; i < increments.count; i++)
        count_locally(lowering, increments.items[i], exits);
}

static void lower_function(Lowering *lowering, LLVMValueRef function)
{
    BridgeFlow *flow = bridge_flow_create(function);
    FOR_EACH_BLOCK (block, function) {
        BridgeLoop *loop = bridge_flow_loop(flow, block);
        if (loop && bridge_loop_header(loop) == block && bridge_loop_is_innermost(loop))
            lower_innermost_loop(lowering, loop);
    }
    bridge_flow_destroy(flow);

    ValueList markers = find_markers(&lowering->scratch, function);
    for (size_t i = 0; i < markers.count; i++) {
        if (is_increment(markers.items[i]))
            lower_increment(lowering, markers.items[i], counter_of(lowering, markers.items[i]));
        else
            LLVMInstructionEraseFromParent(markers.items[i]);
    }
    arena_release(&lowering->scratch);
}

/* The names and the version that the pass leaves for compiler-rt, and the markers' declarations. */
static void erase_leftovers(LLVMModuleRef module, LLVMValueRef last_own_global,
                            LLVMValueRef counters)
{
    LLVMValueRef next = NULL;
    for (LLVMValueRef global = LLVMGetPreviousGlobal(counters); global != last_own_global;
         global = next) {
        next = LLVMGetPreviousGlobal(global);
        bridge_drop_dead_constant_users(global);
        if (!LLVMGetFirstUse(global))
            LLVMDeleteGlobal(global);
    }
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = next) {
        next = LLVMGetNextFunction(function);
        if (starts_with(name_of(function), MARKER_PREFIX) && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
}

LLVMValueRef counters_insert(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                             ValueList functions, ProfileFunction *records,
                             const char *harmless_prefix)
{
    LLVMValueRef last_own_global = LLVMGetLastGlobal(module);
    /* Exits of their own keep a loop's additions out of the loop that follows it. */
    if (!bridge_run_module_passes(module, machine, "pgo-instr-gen,function(loop-simplify)",
                                  (BridgeTuning){0}))
        return NULL;
    uint64_t total = 0;
    for (size_t i = 0; i < functions.count; i++) {
        describe_counters(arena, functions.items[i], &records[i]);
        total += records[i].counts.count;
    }

    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMTypeRef word = LLVMInt64TypeInContext(context);
    /* Never empty, so that a module without functions needs no case of its own. */
    LLVMTypeRef type = LLVMArrayType2(word, MAX(total, 1));
    Lowering lowering = {
        .builder = LLVMCreateBuilderInContext(context),
        .word = word,
        .array = LLVMAddGlobal(module, type, "tailor.counters"),
        .harmless_prefix = harmless_prefix,
    };
    LLVMSetInitializer(lowering.array, LLVMConstNull(type));
    LLVMSetLinkage(lowering.array, LLVMInternalLinkage);
    LLVMSetAlignment(lowering.array, sizeof(uint64_t));
    for (size_t i = 0; i < functions.count; i++) {
        lower_function(&lowering, functions.items[i]);
        lowering.first_counter += records[i].counts.count;
    }
    LLVMDisposeBuilder(lowering.builder);
    erase_leftovers(module, last_own_global, lowering.array);
    return lowering.array;
}
