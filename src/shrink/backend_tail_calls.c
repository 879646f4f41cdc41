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

typedef struct {
    Arena arena;
    Map seen;
    ValueList functions;
} Search;

static void visit(Search *search, LLVMValueRef function)
{
    if (map_get(&search->seen, map_key(function)) != NO_INDEX)
        return;
    map_put(&search->arena, &search->seen, map_key(function), 0);
    VECTOR_PUSH(&search->arena, &search->functions, function);
}

static bool is_reached_from_anywhere(LLVMValueRef start)
{
    Search search = {0};
    visit(&search, start);
    bool escapes = false;
    for (size_t i = 0; i < search.functions.count && !escapes; i++) {
        LLVMValueRef function = search.functions.items[i];
        escapes = !has_local_linkage(function);
        FOR_EACH_USE (use, function) {
            escapes |= !bridge_is_callee(use);
            if (backend_may_become_jump(LLVMGetUser(use)))
                visit(&search, function_of(LLVMGetUser(use)));
        }
    }
    arena_release(&search.arena);
    return escapes;
}

bool backend_may_jump_in_circles(LLVMValueRef function)
{
    Search search = {0};
    visit(&search, function);
    bool comes_back = false;
    bool leads_anywhere = false;
    for (size_t i = 0; i < search.functions.count; i++) {
        LLVMValueRef reached = search.functions.items[i];
        FOR_EACH_BLOCK (block, reached) {
            FOR_EACH_INSTRUCTION (instruction, block) {
                if (!backend_may_become_jump(instruction))
                    continue;
                LLVMValueRef callee = LLVMGetCalledValue(instruction);
                comes_back |= callee == function;
                if (LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee))
                    visit(&search, callee);
                else
                    leads_anywhere |=
                        !LLVMIsAFunction(callee) || !bridge_is_library_function(callee);
            }
        }
    }
    arena_release(&search.arena);
    return comes_back || (leads_anywhere && is_reached_from_anywhere(function));
}
