#include "cost/measured.h"

#include "cost/branches.h"
#include "cost/propagate.h"

enum {
    /* What __builtin_expect gives its likely side. Some passes drop the mark of that origin. */
    EXPECTED_WEIGHT = 2000,
};

static bool has_counts(const Body *body, uint32_t node, double *weights)
{
    const Node *branch = &body->graph.nodes.items[node];
    if (bridge_branch_weights(body_terminator(body, node), weights + branch->first_edge) !=
        BRIDGE_WEIGHTS_PLAIN)
        return false;
    FOR_EACH_EDGE (edge, &body->graph, node)
        if (weights[edge] != 1 && weights[edge] != EXPECTED_WEIGHT)
            return true;
    return false;
}

/* Without an entry count, a few weights are a programmer's hints: a profile leaves them all. */
static bool is_fully_weighted(const Body *body)
{
    Arena arena = {0};
    double *weights = NULL;
    bool weighted = false;
    for (uint32_t node = 0; node < body->graph.nodes.count; node++) {
        if (body->graph.nodes.items[node].edge_count < 2 ||
            LLVMIsAInvokeInst(body_terminator(body, node)))
            continue;
        weights = weights ? weights : ARENA_NEW(&arena, double, body->graph.edges.count);
        weighted = has_counts(body, node, weights);
        if (!weighted)
            break;
    }
    arena_release(&arena);
    return weighted;
}

void measured_read_branches(Arena *arena, Routine *routine)
{
    const Body *body = &routine->body;
    uint64_t entries = 0;
    if (!bridge_entry_count(body->function, &entries) && !is_fully_weighted(body))
        return;
    BridgeFlow *flow = bridge_flow_create(body->function);
    routine->is_measured = true;
    routine->probabilities = branches_hierarchical(arena, body, flow);
    routine->frequencies = ARENA_NEW(arena, double, body->graph.nodes.count);
    for (uint32_t node = 0; node < body->graph.nodes.count; node++)
        routine->frequencies[node] = bridge_flow_frequency(flow, body->blocks[node]);
    for (size_t loop = 0; loop < body->graph.loops.count; loop++)
        routine->sources[loop] = TRIPS_PROFILED;
    bridge_flow_destroy(flow);
}

/* A routine without a count has its guess corrected by as much as its callers' were. */
static void correct_guesses(Program *program, const double *counts)
{
    const Graph *graph = &program->calls;
    const double *weights = program_call_weights(program);
    double *guessed = ARENA_NEW(program->arena, double, graph->nodes.count);
    double *corrected = ARENA_NEW(program->arena, double, graph->nodes.count);
    guessed[0] = corrected[0] = 1;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        if (node && call_target(node) < program->routines.count) {
            Routine *routine = &program->routines.items[call_target(node)];
            double factor = guessed[node] > 0 ? routine->calls / guessed[node] : 1;
            guessed[node] = routine->calls;
            double count = counts[call_target(node)];
            routine->calls = corrected[node] =
                count >= 0 ? count : saturate(corrected[node] * factor);
        }
        FOR_EACH_EDGE (edge, graph, node) {
            guessed[graph->edges.items[edge].to] += guessed[node] * weights[edge];
            corrected[graph->edges.items[edge].to] += corrected[node] * weights[edge];
        }
    }
}

void measured_read_calls(Program *program)
{
    double *counts = ARENA_NEW(program->arena, double, program->routines.count);
    bool has_count = false;
    for (size_t i = 0; i < program->routines.count; i++) {
        uint64_t count = 0;
        bool is_counted = bridge_entry_count(program->routines.items[i].body.function, &count);
        counts[i] = is_counted ? (double)count : -1;
        has_count |= is_counted;
    }
    if (!has_count)
        return;
    program->scale = 1;
    if (program->settings->global != GLOBAL_ONE)
        correct_guesses(program, counts);
    for (size_t i = 0; i < program->routines.count; i++)
        if (counts[i] >= 0)
            program->routines.items[i].calls = counts[i];
}

static unsigned profile_kind(LLVMValueRef function)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(function)), "prof",
                                    strlen("prof"));
}

ValueList measured_hide(Arena *arena, const Body *body)
{
    ValueList hidden = {0};
    unsigned kind = profile_kind(body->function);
    double *weights = ARENA_NEW(arena, double, body->graph.edges.count);
    for (uint32_t node = 0; node < body->graph.nodes.count; node++) {
        LLVMValueRef terminator = body_terminator(body, node);
        if (bridge_branch_weights(terminator, weights) != BRIDGE_WEIGHTS_PLAIN)
            continue;
        VECTOR_PUSH(arena, &hidden, terminator);
        VECTOR_PUSH(arena, &hidden, LLVMGetMetadata(terminator, kind));
        LLVMSetMetadata(terminator, kind, NULL);
    }
    return hidden;
}

void measured_restore(const Body *body, ValueList hidden)
{
    for (size_t i = 0; i < hidden.count; i += 2)
        LLVMSetMetadata(hidden.items[i], profile_kind(body->function), hidden.items[i + 1]);
}
