#include "specialize/work.h"

#include "cost/call_graph.h"
#include "llvm/walk.h"

enum {
    BYTES_PER_INSTRUCTION = 5,
    DIVISION_WORK = 20,
    CONSTANT_DIVISION_WORK = 4,
    CALL_WORK = 8,
    OWN_ADDRESS_WORK = 2,
    /* Both conditions are kept in registers and tested again. */
    JOINED_CONDITION_WORK = 3,
    COPY_CALL_WORK = 24,
    BYTES_COPIED_AT_ONCE = 16,
    /* The checks and remainders that unrolling and vectorizing put around a loop of unknown
     * length, and the chance that its exit is mispredicted. */
    LOOP_ENTRY_WORK = 6,
};

static double copy_work(LLVMValueRef call)
{
    LLVMValueRef length = LLVMGetOperand(call, 2);
    if (!LLVMIsAConstantInt(length))
        return COPY_CALL_WORK;
    double moves = 2 + 2 * (double)LLVMConstIntGetZExtValue(length) / BYTES_COPIED_AT_ONCE;
    return MIN(moves, COPY_CALL_WORK);
}

static double call_work(LLVMValueRef call)
{
    const char *intrinsic = intrinsic_name(call);
    if (!intrinsic)
        return CALL_WORK + (LLVMIsAFunction(LLVMGetCalledValue(call)) ? 0 : CALL_WORK / 2.0);
    if (LLVMIsAMemIntrinsic(call))
        return copy_work(call);
    /* Most intrinsics without a result are notes to the optimizer. */
    return type_kind_of(call) == LLVMVoidTypeKind ? 0 : 2;
}

static bool has_constant_indices(LLVMValueRef address)
{
    for (int i = 1; i < LLVMGetNumOperands(address); i++)
        if (!LLVMIsConstant(LLVMGetOperand(address, (unsigned)i)))
            return false;
    return true;
}

/* How many addresses the value is an index of, or 0 if it has another use. */
static unsigned count_addresses(LLVMValueRef index)
{
    unsigned count = 0;
    FOR_EACH_USE (use, index) {
        LLVMValueRef user = LLVMGetUser(use);
        unsigned more =
            LLVMIsASExtInst(user) ? count_addresses(user) : LLVMIsAGetElementPtrInst(user) != NULL;
        if (!more)
            return 0;
        count += more;
    }
    return count;
}

/* An address has room for a constant offset. With a variable one it needs a register of its own,
 * which a loop must advance and may have to spill. */
static double sum_work(LLVMValueRef sum)
{
    unsigned addresses = count_addresses(sum);
    if (LLVMIsConstant(LLVMGetOperand(sum, 1)))
        return !addresses;
    return MAX(1, addresses * OWN_ADDRESS_WORK);
}

static bool is_condition(LLVMValueRef value)
{
    return type_kind_of(value) == LLVMIntegerTypeKind &&
           LLVMGetIntTypeWidth(LLVMTypeOf(value)) == 1;
}

static double instruction_work(LLVMValueRef instruction)
{
    if (is_call(instruction))
        return call_work(instruction);
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMPHI:
    case LLVMAlloca:
    case LLVMFreeze:
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMBitCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMExtractValue:
    case LLVMUnreachable:
        return 0;
    case LLVMGetElementPtr:
        return has_constant_indices(instruction) ? 0 : 0.3;
    case LLVMSExt:
        return 0.3; /* usually part of an address or a load */
    case LLVMAdd:
    case LLVMSub:
        return sum_work(instruction);
    case LLVMAnd:
    case LLVMOr:
    case LLVMSelect:
        return is_condition(instruction) ? JOINED_CONDITION_WORK : 1;
    case LLVMMul:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return LLVMIsConstant(LLVMGetOperand(instruction, 1)) ? 1 : 1.5;
    case LLVMBr:
        return LLVMIsConditional(instruction) && !LLVMIsConstant(LLVMGetCondition(instruction));
    case LLVMSwitch:
        return LLVMIsConstant(LLVMGetOperand(instruction, 0)) ? 0 : 4;
    case LLVMFDiv:
        return 4;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return LLVMIsConstant(LLVMGetOperand(instruction, 1)) ? CONSTANT_DIVISION_WORK
                                                              : DIVISION_WORK;
    default:
        return 1;
    }
}

uint64_t work_count_instructions(LLVMBasicBlockRef block)
{
    uint64_t count = 0;
    FOR_EACH_INSTRUCTION (instruction, block)
        count += instruction_work(instruction) >= 1;
    return count;
}

double work_of_block(const ProgramWork *program, LLVMBasicBlockRef block)
{
    double work = 0;
    FOR_EACH_INSTRUCTION (instruction, block) {
        work += instruction_work(instruction);
        uint32_t callee = program && is_call(instruction)
                              ? map_get(&program->index, map_key(LLVMGetCalledValue(instruction)))
                              : NO_INDEX;
        work += callee == NO_INDEX ? 0 : program->with_callees[callee];
    }
    return work;
}

/* Without a program, callees are left out. */
static OwnWork add_up(const ProgramWork *program, LLVMValueRef function, BridgeFlow *flow)
{
    OwnWork sum = {0};
    FOR_EACH_BLOCK (block, function) {
        sum.bytes += work_count_instructions(block) * BYTES_PER_INSTRUCTION;
        if (!flow)
            continue;
        sum.work += bridge_flow_frequency(flow, block) * work_of_block(program, block);
        BridgeLoop *loop = bridge_flow_loop(flow, block);
        if (loop && bridge_loop_header(loop) == block && bridge_loop_preheader(loop))
            sum.work += bridge_flow_frequency(flow, bridge_loop_preheader(loop)) * LOOP_ENTRY_WORK;
    }
    return sum;
}

OwnWork work_of_function(LLVMValueRef function)
{
    BridgeFlow *flow = bridge_flow_create(function);
    OwnWork own = add_up(NULL, function, flow);
    bridge_flow_destroy(flow);
    return own;
}

static void add_function(ProgramWork *program, uint32_t index, LLVMValueRef function)
{
    uint64_t calls = 0;
    bridge_entry_count(function, &calls);
    BridgeFlow *flow = calls ? bridge_flow_create(function) : NULL;
    OwnWork own = add_up(NULL, function, flow);
    program->in_training[index] = own.work * (double)calls;
    program->total += program->in_training[index];
    program->bytes += own.bytes;
    if (flow)
        program->with_callees[index] = add_up(program, function, flow).work;
    bridge_flow_destroy(flow);
}

ProgramWork work_of_program(Arena *arena, LLVMModuleRef module)
{
    CallGraph graph = call_graph_build(arena, module, CALLS_DIRECT);
    ProgramWork program = {.index = graph.index,
                           .function_count = graph.nodes.count,
                           .in_training = ARENA_NEW(arena, double, graph.nodes.count),
                           .with_callees = ARENA_NEW(arena, double, graph.nodes.count)};
    /* Callees first. Within a cycle, those that come later count for nothing. */
    IndexList *components = ARENA_NEW(arena, IndexList, graph.nodes.count);
    for (uint32_t i = 0; i < graph.nodes.count; i++)
        VECTOR_PUSH(arena, &components[graph.nodes.items[i].component], i);
    for (size_t component = 0; component < graph.nodes.count; component++)
        for (size_t i = 0; i < components[component].count; i++)
            add_function(&program, components[component].items[i],
                         graph.nodes.items[components[component].items[i]].function);
    program.instructions = program.bytes / BYTES_PER_INSTRUCTION;
    return program;
}
