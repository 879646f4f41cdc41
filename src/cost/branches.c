#include "cost/branches.h"

void branches_normalize(const Graph *graph, uint32_t node, double *weights)
{
    double sum = 0;
    FOR_EACH_EDGE (edge, graph, node)
        sum += weights[edge];
    FOR_EACH_EDGE (edge, graph, node)
        weights[edge] = sum > 0 ? weights[edge] / sum : 1.0 / graph->nodes.items[node].edge_count;
}

double *branches_equal(Arena *arena, const Graph *graph)
{
    double *probabilities = ARENA_NEW(arena, double, graph->edges.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        branches_normalize(graph, node, probabilities);
    return probabilities;
}

double *branches_longest(Arena *arena, const Graph *graph)
{
    uint32_t *lengths = ARENA_NEW(arena, uint32_t, graph->nodes.count);
    for (size_t i = graph->order.count; i-- > 0;) {
        uint32_t node = graph->order.items[i];
        FOR_EACH_EDGE (edge, graph, node)
            if (!graph->edges.items[edge].is_back)
                lengths[node] = MAX(lengths[node], lengths[graph->edges.items[edge].to] + 1);
    }
    double *probabilities = ARENA_NEW(arena, double, graph->edges.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        FOR_EACH_EDGE (edge, graph, node)
            probabilities[edge] = lengths[graph->edges.items[edge].to] + 1;
        branches_normalize(graph, node, probabilities);
    }
    return probabilities;
}

double *branches_hierarchical(Arena *arena, const Body *body, BridgeFlow *flow)
{
    const Graph *graph = &body->graph;
    double *probabilities = ARENA_NEW(arena, double, graph->edges.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        uint32_t first = graph->nodes.items[node].first_edge;
        FOR_EACH_EDGE (edge, graph, node)
            probabilities[edge] = bridge_flow_probability(flow, body->blocks[node], edge - first);
        /* LLVM's are fixed-point numbers, whose sum is only near one. */
        branches_normalize(graph, node, probabilities);
    }
    return probabilities;
}
