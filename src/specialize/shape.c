#include "specialize/shape.h"

#include "specialize/work.h"
#include "llvm/walk.h"

/* Values, each once. */
typedef struct {
    Arena arena;
    Map seen;
    ValueList list;
} Reach;

static OpcodeClass class_of(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad:
    case LLVMStore:
        return OPCODES_MEMORY;
    case LLVMBr:
    case LLVMSwitch:
        return is_jump(instruction) ? OPCODES_OTHER : OPCODES_BRANCH;
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMSelect:
        return OPCODES_COMPARE;
    case LLVMMul:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return OPCODES_MULTIPLY;
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
    case LLVMFDiv:
        return OPCODES_DIVIDE;
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFNeg:
        return OPCODES_FLOAT;
    case LLVMGetElementPtr:
        return OPCODES_ADDRESS;
    default:
        break;
    }
    const char *intrinsic = intrinsic_name(instruction);
    if (intrinsic && strstr(intrinsic, "fmuladd"))
        return OPCODES_FLOAT;
    return is_call(instruction) && (!intrinsic || LLVMIsAMemIntrinsic(instruction)) ? OPCODES_CALL
                                                                                    : OPCODES_OTHER;
}

CodeShape shape_measure(LLVMValueRef function)
{
    CodeShape shape = {.work = work_of_function(function).work};
    BridgeFlow *flow = bridge_flow_create(function);
    double executed = 0;
    FOR_EACH_BLOCK (block, function) {
        double frequency = bridge_flow_frequency(flow, block);
        BridgeLoop *loop = bridge_flow_loop(flow, block);
        shape.blocks++;
        shape.edges += LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block));
        shape.loops += loop && bridge_loop_header(loop) == block;
        shape.max_frequency = MAX(shape.max_frequency, frequency);
        shape.mean_frequency += frequency;
        FOR_EACH_INSTRUCTION (instruction, block) {
            shape.instructions++;
            shape.opcodes[class_of(instruction)]++;
            executed += frequency;
            shape.vector_share += is_vector(instruction) ? frequency : 0;
        }
    }
    shape.mean_frequency /= shape.blocks;
    shape.vector_share /= MAX(executed, 1);
    FOR_EACH_BLOCK (block, function)
        for (size_t i = 0; i < COUNT_OF(shape.hot_blocks); i++)
            shape.hot_blocks[i] +=
                bridge_flow_frequency(flow, block) >= shape.max_frequency * (double)(3 - i) / 4;
    bridge_flow_destroy(flow);
    return shape;
}

static void reach_add(Reach *reach, LLVMValueRef value)
{
    if (map_get(&reach->seen, map_key(value)) != NO_INDEX)
        return;
    map_put(&reach->arena, &reach->seen, map_key(value), 0);
    VECTOR_PUSH(&reach->arena, &reach->list, value);
}

/* What is loaded from a dependent address, or returned by a call, is no function of the values. */
static void reach_users(Reach *reach)
{
    for (size_t i = 0; i < reach->list.count; i++)
        if (!LLVMIsALoadInst(reach->list.items[i]) &&
            (!is_call(reach->list.items[i]) || intrinsic_name(reach->list.items[i])))
            FOR_EACH_USE (use, reach->list.items[i])
                reach_add(reach, LLVMGetUser(use));
}

static double count_loop_exits(const Reach *reach, LLVMValueRef function)
{
    BridgeFlow *flow = bridge_flow_create(function);
    double exits = 0;
    for (size_t i = 0; i < reach->list.count; i++) {
        LLVMValueRef branch = LLVMIsABranchInst(reach->list.items[i]);
        BridgeLoop *loop = branch && LLVMIsConditional(branch)
                               ? bridge_flow_loop(flow, LLVMGetInstructionParent(branch))
                               : NULL;
        exits += loop && bridge_loop_contains(loop, LLVMGetSuccessor(branch, 0)) !=
                             bridge_loop_contains(loop, LLVMGetSuccessor(branch, 1));
    }
    bridge_flow_destroy(flow);
    return exits;
}

static bool has_new_constant(LLVMValueRef generic, LLVMValueRef special)
{
    for (int i = 0; i < MIN(LLVMGetNumOperands(generic), LLVMGetNumOperands(special)); i++)
        if (LLVMIsConstant(LLVMGetOperand(special, (unsigned)i)) &&
            !LLVMIsConstant(LLVMGetOperand(generic, (unsigned)i)))
            return true;
    return false;
}

Dependents shape_find_dependents(LLVMValueRef generic, LLVMValueRef special)
{
    Reach reach = {0};
    LLVMBasicBlockRef twin_block = LLVMGetFirstBasicBlock(special);
    FOR_EACH_BLOCK (block, generic) {
        LLVMValueRef twin = LLVMGetFirstInstruction(twin_block);
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction && twin;
             instruction = LLVMGetNextInstruction(instruction), twin = LLVMGetNextInstruction(twin))
            if (has_new_constant(instruction, twin))
                reach_add(&reach, instruction);
        twin_block = LLVMGetNextBasicBlock(twin_block);
    }
    reach_users(&reach);
    Dependents dependents = {.instructions = (double)reach.list.count,
                             .loop_bounds = count_loop_exits(&reach, generic)};
    for (size_t i = 0; i < reach.list.count; i++)
        dependents.opcodes[class_of(reach.list.items[i])]++;
    arena_release(&reach.arena);
    return dependents;
}

bool shape_bounds_loop(LLVMValueRef parameter)
{
    Reach reach = {0};
    reach_add(&reach, parameter);
    reach_users(&reach);
    bool bounds = count_loop_exits(&reach, LLVMGetParamParent(parameter)) > 0;
    arena_release(&reach.arena);
    return bounds;
}
