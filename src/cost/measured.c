#include "cost/measured.h"

#include "cost/branches.h"
#include "cost/propagate.h"

enum {
    /* What __builtin_expect gives its likely side. Some passes drop the mark of that origin. */
    EXPECTED_WEIGHT = 2000,
};

/* A loop that was never seen to end has no count to go by. */
static const double MOST_TRIPS = 1e12;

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
        routine->frequencies[node] =
            MIN(bridge_flow_frequency(flow, body->blocks[node]), MOST_TRIPS);
    for (size_t loop = 0; loop < body->graph.loops.count; loop++)
        routine->sources[loop] = TRIPS_PROFILED;
    bridge_flow_destroy(flow);
}

void measured_read_calls(Program *program)
{
    for (size_t i = 0; i < program->routines.count; i++) {
        Routine *routine = &program->routines.items[i];
        uint64_t entries = 0;
        if (bridge_entry_count(routine->body.function, &entries))
            routine->calls = (double)entries;
    }
}
