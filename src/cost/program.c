#include "cost/program.h"

#include "llvm/ir.h"
#include "llvm/walk.h"

static bool is_address_taken(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use) && !LLVMIsABlockAddress(LLVMGetUser(use)))
            return true;
    return false;
}

static LLVMValueRef without_alias(LLVMValueRef value)
{
    while (LLVMIsAGlobalAlias(value))
        value = LLVMAliasGetAliasee(value);
    return value;
}

static Map group_by_type(Program *program)
{
    Map groups = {0};
    for (uint32_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[i];
        if (!routine->is_address_taken)
            continue;
        uint64_t type = map_key(LLVMGlobalGetValueType(routine->body.function));
        if (map_get(&groups, type) == NO_INDEX) {
            map_put(program->arena, &groups, type, (uint32_t)program->groups.count);
            VECTOR_PUSH(program->arena, &program->groups, (TargetGroup){0});
        }
        VECTOR_PUSH(program->arena, &program->groups.items[map_get(&groups, type)].routines, i);
    }
    return groups;
}

static uint32_t find_target(Program *program, const Map *groups, LLVMValueRef call)
{
    LLVMValueRef callee = without_alias(LLVMGetCalledValue(call));
    if (LLVMIsAFunction(callee) || LLVMIsAInlineAsm(callee))
        return map_get(&program->index, map_key(callee));
    uint32_t group = map_get(groups, map_key(LLVMGetCalledFunctionType(call)));
    if (group == NO_INDEX)
        return NO_INDEX;
    program->groups.items[group].site_count++;
    return (uint32_t)program->routines.count + group;
}

static void find_sites(Program *program, const Map *groups, Routine *routine)
{
    for (uint32_t block = 0; block < routine->body.graph.nodes.count; block++) {
        FOR_EACH_INSTRUCTION (instruction, routine->body.blocks[block]) {
            uint32_t target =
                is_call(instruction) ? find_target(program, groups, instruction) : NO_INDEX;
            if (target != NO_INDEX)
                VECTOR_PUSH(program->arena, &routine->sites, (Site){instruction, block, target});
        }
    }
}

static bool find_roots(Program *program, Error *error)
{
    const StringList *entries = &program->settings->entries;
    for (size_t i = 0; i < entries->count; i++) {
        LLVMValueRef function = LLVMGetNamedFunction(program->module, entries->items[i]);
        uint32_t routine = map_get(&program->index, map_key(function));
        if (routine == NO_INDEX)
            return error_set(error, "no function '%s' is defined; name an entry by its symbol",
                             entries->items[i]);
        program->routines.items[routine].root_calls = 1;
    }
    for (size_t i = 0; !entries->count && i < program->routines.count; i++) {
        Routine *routine = &program->routines.items[i];
        routine->root_calls =
            routine->is_address_taken || !has_local_linkage(routine->body.function);
    }
    return true;
}

static void connect_calls(Program *program)
{
    Arena *arena = program->arena;
    Graph *graph = &program->calls;
    graph_add_node(arena, graph);
    for (uint32_t i = 0; i < program->routines.count; i++)
        if (program->routines.items[i].root_calls > 0)
            graph_add_edge(arena, graph, call_node(i));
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
    Map groups = group_by_type(program);
    for (size_t i = 0; i < program->routines.count; i++)
        find_sites(program, &groups, &program->routines.items[i]);
    if (!find_roots(program, error))
        return false;
    connect_calls(program);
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
            weights[count++] = routine->frequencies[routine->sites.items[j].block];
    }
    for (size_t i = 0; i < program->groups.count; i++) {
        size_t members = program->groups.items[i].routines.count;
        for (size_t j = 0; j < members; j++)
            weights[count++] = 1 / (double)members;
    }
    return weights;
}
