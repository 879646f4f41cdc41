#include "specialize/work.h"

#include "cost/call_graph.h"
#include "llvm/walk.h"

enum {
    BYTES_PER_INSTRUCTION = 5,
    DIVISION_WORK = 20,
    CONSTANT_DIVISION_WORK = 4,
    CALL_WORK = 8,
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
    case LLVMSExt:
        return 0.3; /* usually part of an address or a load */
    case LLVMBr:
        return LLVMIsConditional(instruction);
    case LLVMSwitch:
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
    program->total += own.work * (double)calls;
    program->bytes += own.bytes;
    if (flow)
        program->with_callees[index] = add_up(program, function, flow).work;
    bridge_flow_destroy(flow);
}

ProgramWork work_of_program(Arena *arena, LLVMModuleRef module)
{
    CallGraph graph = call_graph_build(arena, module, CALLS_DIRECT);
    ProgramWork program = {.index = graph.index,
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
