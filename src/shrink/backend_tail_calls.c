#include "shrink/backend_tail_calls.h"

#include "shrink/backend_rules.h"
#include "llvm/ir.h"

enum {
    LONGEST_WAY_OUT = 8
}; /* in blocks */

/* What no call can have left in the result register. */
static bool is_own_value(LLVMValueRef value, LLVMValueRef call)
{
    /* The callee's result may be known to be one of its arguments. */
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMGetOperand(call, i) == value)
            return false;
    return LLVMIsAConstantInt(value) || LLVMIsABinaryOperator(value) || LLVMIsACmpInst(value);
}

static bool returns_own_value(LLVMValueRef ret, LLVMBasicBlockRef from, LLVMValueRef call)
{
    LLVMValueRef result = LLVMGetNumOperands(ret) ? LLVMGetOperand(ret, 0) : NULL;
    if (result && LLVMIsAPHINode(result) &&
        LLVMGetInstructionParent(result) == LLVMGetInstructionParent(ret))
        for (unsigned i = 0; i < LLVMCountIncoming(result); i++)
            if (LLVMGetIncomingBlock(result, i) == from)
                return is_own_value(LLVMGetIncomingValue(result, i), call);
    return result && is_own_value(result, call);
}

bool backend_may_become_jump(LLVMValueRef instruction)
{
    if (!LLVMIsACallInst(instruction) || !backend_is_real_call(instruction) ||
        !LLVMIsTailCall(instruction))
        return false;
    LLVMBasicBlockRef from = NULL;
    LLVMValueRef at = LLVMGetNextInstruction(instruction);
    for (unsigned blocks = 0; blocks < LONGEST_WAY_OUT;) {
        if (LLVMIsAReturnInst(at))
            return !returns_own_value(at, from, instruction);
        if (is_jump(at)) {
            from = LLVMGetInstructionParent(at);
            at = LLVMGetFirstInstruction(LLVMGetSuccessor(at, 0));
            blocks++;
        } else if (LLVMIsATerminatorInst(at) || LLVMIsAStoreInst(at) || backend_is_real_call(at)) {
            return false;
        } else {
            at = LLVMGetNextInstruction(at);
        }
    }
    return true;
}

bool backend_needs_frame(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (backend_is_real_call(instruction) && !backend_may_become_jump(instruction))
                return true;
    return false;
}

static void add_jumps(Arena *arena, const CallGraph *graph, CallNode *node, uint32_t anywhere)
{
    FOR_EACH_BLOCK (block, node->function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (!backend_may_become_jump(instruction))
                continue;
            LLVMValueRef target = LLVMGetCalledValue(instruction);
            uint32_t callee = map_get(&graph->index, map_key(target));
            if (callee != NO_INDEX)
                VECTOR_PUSH(arena, &node->callees, callee);
            else if (!LLVMIsAFunction(target) || !bridge_is_library_function(target))
                VECTOR_PUSH(arena, &node->callees, anywhere);
        }
    }
}

CallGraph backend_find_jumps(Arena *arena, LLVMModuleRef module)
{
    CallGraph graph = call_graph_start(arena, module);
    uint32_t count = (uint32_t)graph.nodes.count;
    CallNode anywhere = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_jumps(arena, &graph, &graph.nodes.items[i], count);
        if (call_graph_is_open_to_pointers(graph.nodes.items[i].function))
            VECTOR_PUSH(arena, &anywhere.callees, i);
    }
    VECTOR_PUSH(arena, &graph.nodes, anywhere);
    call_graph_find_cycles(&graph);
    return graph;
}
