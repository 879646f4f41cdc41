#include "cost/program.h"

#include "cost/roots.h"
#include "cost/targets.h"
#include "llvm/ir.h"

#include <stdlib.h>

static bool is_address_taken(LLVMValueRef function)
{
    FOR_EACH_USE (use, function) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAGlobalAlias(user) && !bridge_is_callee(use) && !LLVMIsABlockAddress(user))
            return true;
        for (LLVMUseRef further = LLVMIsAGlobalAlias(user) ? LLVMGetFirstUse(user) : NULL; further;
             further = LLVMGetNextUse(further))
            if (!bridge_is_callee(further))
                return true;
    }
    return false;
}

uint32_t program_find(const Program *program, LLVMValueRef value)
{
    while (LLVMIsAGlobalAlias(value))
        value = LLVMAliasGetAliasee(value);
    return map_get(&program->index, map_key(value));
}

static int compare_shapes(const void *left, const void *right)
{
    const Routine *a = *(const Routine *const *)left;
    const Routine *b = *(const Routine *const *)right;
    int order = COMPARE(b->body.graph.edges.count, a->body.graph.edges.count);
    order = order ? order : COMPARE(b->body.graph.nodes.count, a->body.graph.nodes.count);
    return order ? order : COMPARE(a, b); /* places in one array */
}

static void sort_by_shape(Program *program)
{
    size_t count = program->routines.count;
    const Routine **sorted = ARENA_NEW(program->arena, const Routine *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &program->routines.items[i];
    qsort((void *)sorted, count, sizeof *sorted, compare_shapes);
    program->by_shape = ARENA_NEW(program->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        program->by_shape[i] = (uint32_t)(sorted[i] - program->routines.items);
}

/* Strays come last, so that they do not decide where the live cycles are cut. */
static void connect_roots(Program *program, bool strays)
{
    for (size_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[program->by_shape[i]];
        if (strays ? routine->is_stray : routine->root_calls > 0 && !routine->is_stray)
            graph_add_edge(program->arena, &program->calls, call_node(program->by_shape[i]));
    }
}

static void connect_calls(Program *program)
{
    Arena *arena = program->arena;
    Graph *graph = &program->calls;
    *graph = (Graph){0};
    graph_add_node(arena, graph);
    connect_roots(program, false);
    connect_roots(program, true);
    for (size_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[i];
        graph_add_node(arena, graph);
        for (size_t j = 0; j < routine->sites.count; j++)
            graph_add_edge(arena, graph, call_node(routine->sites.items[j].target));
    }
    for (size_t i = 0; i < program->groups.count; i++) {
        const IndexList *members = &program->groups.items[i].routines;
        graph_add_node(arena, graph);
        for (size_t j = 0; j < members->count; j++)
            graph_add_edge(arena, graph, call_node(members->items[j]));
    }
    graph_analyse(arena, graph);
}

bool program_read(Program *program, Error *error)
{
    FOR_EACH_FUNCTION (function, program->module) {
        if (LLVMIsDeclaration(function))
            continue;
        Routine routine = {
            .body = body_read(program->arena, function),
            .is_address_taken = is_address_taken(function),
        };
        routine.sources = ARENA_NEW(program->arena, TripSource, routine.body.graph.loops.count);
        map_put(program->arena, &program->index, map_key(function),
                (uint32_t)program->routines.count);
        VECTOR_PUSH(program->arena, &program->routines, routine);
    }
    sort_by_shape(program);
    if (!roots_find(program, error))
        return false;
    targets_find(program);
    connect_calls(program);
    if (cost_is_default_method(program->settings)) {
        roots_adopt_strays(program);
        connect_calls(program);
    }
    return true;
}

double *program_call_weights(const Program *program)
{
    const Graph *graph = &program->calls;
    double *weights = ARENA_NEW(program->arena, double, graph->edges.count);
    size_t count = 0;
    FOR_EACH_EDGE (edge, graph, 0)
        weights[count++] = program->routines.items[graph->edges.items[edge].to - 1].root_calls;
    for (size_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[i];
        for (size_t j = 0; j < routine->sites.count; j++)
            weights[count++] = site_frequency(routine, &routine->sites.items[j]);
    }
    for (size_t i = 0; i < program->groups.count; i++) {
        size_t members = program->groups.items[i].routines.count;
        for (size_t j = 0; j < members; j++)
            weights[count++] = 1 / (double)members;
    }
    return weights;
}
