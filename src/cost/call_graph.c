/* Components are found by Tarjan's algorithm, without recursion: call chains can be very deep. */
#include "cost/call_graph.h"

#include "llvm/ir.h"
#include "llvm/runtime.h"
#include "llvm/walk.h"

typedef struct {
    uint32_t number; /* in order of discovery, from 1 */
    uint32_t lowest; /* the smallest number that it reaches among open nodes */
    uint32_t next_callee;
    bool open;
} Visit;

typedef struct {
    Arena arena;
    CallGraph *graph;
    Visit *visits;
    IndexList path;
    IndexList open;
    uint32_t discovered;
    uint32_t components;
} Search;

static void discover(Search *search, uint32_t node)
{
    search->discovered++;
    search->visits[node] =
        (Visit){.number = search->discovered, .lowest = search->discovered, .open = true};
    VECTOR_PUSH(&search->arena, &search->path, node);
    VECTOR_PUSH(&search->arena, &search->open, node);
}

static void close_component(Search *search, uint32_t root)
{
    bool several = search->open.items[search->open.count - 1] != root;
    for (uint32_t node = NO_INDEX; node != root;) {
        node = search->open.items[--search->open.count];
        search->visits[node].open = false;
        search->graph->nodes.items[node].component = search->components;
        search->graph->nodes.items[node].recursive |= several;
    }
    search->components++;
}

static void search_from(Search *search, uint32_t start)
{
    discover(search, start);
    while (search->path.count) {
        uint32_t at = search->path.items[search->path.count - 1];
        CallNode *node = &search->graph->nodes.items[at];
        Visit *visit = &search->visits[at];
        if (visit->next_callee == node->callees.count) {
            search->path.count--;
            if (visit->lowest == visit->number)
                close_component(search, at);
            continue;
        }
        uint32_t callee = node->callees.items[visit->next_callee];
        if (!search->visits[callee].number) {
            discover(search, callee); /* this edge is looked at again on return */
            continue;
        }
        if (search->visits[callee].open)
            visit->lowest = MIN(visit->lowest, search->visits[callee].lowest);
        node->recursive |= callee == at;
        visit->next_callee++;
    }
}

bool call_is_in_tail_position(LLVMValueRef call)
{
    if (!LLVMIsACallInst(call) || !LLVMIsTailCall(call))
        return false;
    LLVMValueRef next = LLVMGetNextInstruction(call);
    while (intrinsic_name(next) || LLVMIsACastInst(next))
        next = LLVMGetNextInstruction(next);
    if (is_jump(next))
        next = LLVMGetBasicBlockTerminator(LLVMGetSuccessor(next, 0));
    return LLVMIsAReturnInst(next) != NULL;
}

bool follows_call_in_tail_position(LLVMValueRef instruction)
{
    LLVMValueRef at = LLVMGetPreviousInstruction(instruction);
    while (at && (intrinsic_name(at) || LLVMIsACastInst(at)))
        at = LLVMGetPreviousInstruction(at);
    return at && call_is_in_tail_position(at);
}

bool call_graph_is_open_to_pointers(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use))
            return true;
    return !has_local_linkage(function);
}

static void add_callees(Arena *arena, const CallGraph *graph, CallNode *node, CallKind kind)
{
    bool tail = kind == CALLS_IN_TAIL_POSITION;
    FOR_EACH_BLOCK (block, node->function) {
        FOR_EACH_INSTRUCTION (instruction, block) {
            if (!is_call(instruction) || (tail && !call_is_in_tail_position(instruction)))
                continue;
            LLVMValueRef target = LLVMGetCalledValue(instruction);
            uint32_t callee = map_get(&graph->index, map_key(target));
            if (tail && !LLVMIsAFunction(target) && !LLVMIsAInlineAsm(target))
                callee = (uint32_t)graph->nodes.count;
            else if (tail && callee == NO_INDEX && LLVMIsAFunction(target) &&
                     !intrinsic_name(instruction) && !is_runtime_function(target))
                callee = (uint32_t)graph->nodes.count + 1;
            if (callee != NO_INDEX)
                VECTOR_PUSH(arena, &node->callees, callee);
        }
    }
}

/* One node stands for calls through a pointer, and one for code outside the module. */
static void add_unknown_nodes(Arena *arena, CallGraph *graph)
{
    CallNode indirect = {0};
    CallNode outside = {0};
    for (uint32_t i = 0; i < graph->nodes.count; i++) {
        if (call_graph_is_open_to_pointers(graph->nodes.items[i].function))
            VECTOR_PUSH(arena, &indirect.callees, i);
        if (!has_local_linkage(graph->nodes.items[i].function))
            VECTOR_PUSH(arena, &outside.callees, i);
    }
    VECTOR_PUSH(arena, &graph->nodes, indirect);
    VECTOR_PUSH(arena, &graph->nodes, outside);
}

CallGraph call_graph_start(Arena *arena, LLVMModuleRef module)
{
    CallGraph graph = {0};
    FOR_EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        map_put(arena, &graph.index, map_key(function), (uint32_t)graph.nodes.count);
        VECTOR_PUSH(arena, &graph.nodes, (CallNode){.function = function});
    }
    return graph;
}

void call_graph_find_cycles(CallGraph *graph)
{
    Search search = {.graph = graph};
    search.visits = ARENA_NEW(&search.arena, Visit, graph->nodes.count);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        if (!search.visits[i].number)
            search_from(&search, i);
    arena_release(&search.arena);
}

CallGraph call_graph_build(Arena *arena, LLVMModuleRef module, CallKind kind)
{
    CallGraph graph = call_graph_start(arena, module);
    for (size_t i = 0; i < graph.nodes.count; i++)
        add_callees(arena, &graph, &graph.nodes.items[i], kind);
    if (kind == CALLS_IN_TAIL_POSITION)
        add_unknown_nodes(arena, &graph);
    call_graph_find_cycles(&graph);
    return graph;
}
