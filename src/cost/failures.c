#include "cost/failures.h"

enum {
    REPORTER_SITES = 3, /* see ending_of_call */
    /* Callees are seen before their callers, so only cycles of calls need another sweep. */
    MOST_SWEEPS = 4,
};

/* How a block ends the run, if it does. */
typedef enum {
    ENDING_NONE,
    ENDING_ORDERLY,
    ENDING_FAILURE,
} Ending;

/* For a call that never returns. exit(0), and exit(status) in main, are how many programs end when
 * all is well. */
static bool is_orderly(const Routine *caller, LLVMValueRef call)
{
    if (LLVMGetNumArgOperands(call) != 1 ||
        type_kind_of(LLVMGetOperand(call, 0)) != LLVMIntegerTypeKind)
        return false;
    LLVMValueRef status = LLVMGetOperand(call, 0);
    return LLVMIsAConstantInt(status) ? LLVMIsNull(status) : caller->root_calls >= 1;
}

/* A function that loops and never returns may be the program's main loop, unless it is called from
 * as many places as only a reporter of errors is. */
static Ending ending_of_call(const Routine *caller, const Routine *callee, LLVMValueRef call)
{
    if (callee && !callee->never_returns)
        return ENDING_NONE;
    if (is_orderly(caller, call))
        return ENDING_ORDERLY;
    return !callee || callee->fails[0] || callee->site_count >= REPORTER_SITES ? ENDING_FAILURE
                                                                               : ENDING_ORDERLY;
}

static Ending ending_of_block(const Routine *routine, uint32_t node)
{
    LLVMValueRef terminator = body_terminator(&routine->body, node);
    if (routine->body.graph.nodes.items[node].edge_count || LLVMIsAReturnInst(terminator))
        return ENDING_NONE;
    LLVMValueRef last = LLVMGetPreviousInstruction(terminator);
    return last && is_call(last) ? ending_of_call(routine, NULL, last) : ENDING_FAILURE;
}

/* Only optimized code marks the calls to the module's own functions that never return. */
static Ending *find_endings(Arena *arena, const Program *program, const Routine *routine)
{
    Ending *endings = ARENA_NEW(arena, Ending, routine->body.graph.nodes.count);
    for (size_t i = 0; i < routine->sites.count; i++) {
        const Site *site = &routine->sites.items[i];
        if (site->target < program->routines.count && !site->is_callback && !endings[site->block])
            endings[site->block] =
                ending_of_call(routine, &program->routines.items[site->target], site->call);
    }
    for (uint32_t node = 0; node < routine->body.graph.nodes.count; node++)
        if (!endings[node])
            endings[node] = ending_of_block(routine, node);
    return endings;
}

static bool can_return(Arena *arena, const Body *body, const Ending *endings)
{
    const Graph *graph = &body->graph;
    bool *is_reached = ARENA_NEW(arena, bool, graph->nodes.count);
    is_reached[0] = true;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        bool goes_on = is_reached[node] && !endings[node];
        if (goes_on && !graph->nodes.items[node].edge_count)
            return true;
        /* What an invoke throws may be caught. */
        if (goes_on || (is_reached[node] && LLVMIsAInvokeInst(body_terminator(body, node))))
            FOR_EACH_EDGE (edge, graph, node)
                is_reached[graph->edges.items[edge].to] = true;
    }
    return false;
}

/* The blocks from which every path runs into a failure without going round a loop. */
static bool *find_failing(Arena *arena, const Body *body, const Ending *endings)
{
    const Graph *graph = &body->graph;
    bool *fails = ARENA_NEW(arena, bool, graph->nodes.count);
    for (size_t i = graph->order.count; i-- > 0;) {
        uint32_t node = graph->order.items[i];
        bool all_fail = graph->nodes.items[node].edge_count > 0;
        FOR_EACH_EDGE (edge, graph, node) {
            all_fail &= !graph->edges.items[edge].is_back && fails[graph->edges.items[edge].to];
            if (!all_fail || LLVMIsAInvokeInst(body_terminator(body, node)))
                break;
        }
        fails[node] = endings[node] ? endings[node] == ENDING_FAILURE : all_fail;
    }
    return fails;
}

static void read_routine(Program *program, Routine *routine)
{
    Arena scratch = {0};
    const Ending *endings = find_endings(&scratch, program, routine);
    routine->fails = find_failing(program->arena, &routine->body, endings);
    routine->never_returns = !can_return(&scratch, &routine->body, endings);
    arena_release(&scratch);
}

static size_t count_final_calls(const Program *program, const Routine *routine)
{
    size_t count = 0;
    for (size_t i = 0; i < routine->sites.count; i++) {
        uint32_t target = routine->sites.items[i].target;
        count += target < program->routines.count && program->routines.items[target].never_returns;
    }
    return count;
}

void failures_find(Program *program)
{
    const IndexList *order = &program->calls.order;
    size_t *final_calls = ARENA_NEW(program->arena, size_t, program->routines.count);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        for (size_t i = order->count; i-- > 1;) {
            uint32_t index = call_target(order->items[i]);
            if (index >= program->routines.count)
                continue;
            Routine *routine = &program->routines.items[index];
            size_t count = count_final_calls(program, routine);
            if (!sweep || count != final_calls[index])
                read_routine(program, routine);
            final_calls[index] = count;
        }
    }
}
