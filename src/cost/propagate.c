/* Wu and Larus ("Static branch frequency and program profile analysis") walk a loop once for each
 * loop around it. Here each loop is walked once and then stands for its exits, which gives the same
 * figures at a cost of one step for each loop that an edge leaves. */
#include "cost/propagate.h"

typedef struct {
    uint32_t edge;
    double mass;
} Flow;

typedef VECTOR(Flow) FlowList;

typedef struct {
    Arena arena;
    const Graph *graph;
    const double *weights;
    double *arriving; /* at each node, for one execution of the header around it */
    FlowList *exits;  /* of each loop, for one execution of its header */
    double *trips;
    double returning; /* to the header of the present loop */
} Rounds;

static void pass_on(Rounds *rounds, uint32_t loop, Flow flow)
{
    const Edge *edge = &rounds->graph->edges.items[flow.edge];
    if (edge->to == rounds->graph->loops.items[loop].header)
        rounds->returning += flow.mass;
    else if (graph_loop_contains(rounds->graph, loop, edge->to))
        rounds->arriving[edge->enters] += flow.mass;
    else
        VECTOR_PUSH(&rounds->arena, &rounds->exits[loop], flow);
}

static void walk_loop(Rounds *rounds, uint32_t loop)
{
    const Graph *graph = rounds->graph;
    const IndexList *members = graph_members(graph, loop);
    rounds->returning = 0;
    for (size_t i = 0; i < members->count; i++) {
        uint32_t node = members->items[i];
        uint32_t inner = graph->nodes.items[node].loop;
        double mass = i ? saturate(rounds->arriving[node]) : 1;
        if (inner == loop) {
            FOR_EACH_EDGE (edge, graph, node)
                pass_on(rounds, loop, (Flow){edge, saturate(mass * rounds->weights[edge])});
            continue;
        }
        for (size_t j = 0; j < rounds->exits[inner].count; j++) {
            Flow flow = rounds->exits[inner].items[j];
            flow.mass = saturate(flow.mass * mass * rounds->trips[inner]);
            pass_on(rounds, loop, flow);
        }
    }
}

/* `trips` may be NULL, for loops that multiply nothing. */
static double *push_forward(Arena *arena, const Graph *graph, const double *weights,
                            const double *trips)
{
    double *frequencies = ARENA_NEW(arena, double, graph->nodes.count);
    frequencies[0] = 1;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        uint32_t loop = graph_loop_headed_by(graph, node);
        double factor = trips && loop != NO_INDEX ? trips[loop] : 1;
        frequencies[node] = saturate(frequencies[node] * factor);
        FOR_EACH_EDGE (edge, graph, node)
            if (!graph->edges.items[edge].is_back)
                frequencies[graph->edges.items[edge].to] += frequencies[node] * weights[edge];
    }
    return frequencies;
}

double *propagate_cycles(Arena *arena, const Graph *graph, const double *weights, double most_trips)
{
    Rounds rounds = {.graph = graph, .weights = weights};
    rounds.arriving = ARENA_NEW(&rounds.arena, double, graph->nodes.count);
    rounds.exits = ARENA_NEW(&rounds.arena, FlowList, graph->loops.count);
    rounds.trips = ARENA_NEW(&rounds.arena, double, graph->loops.count);
    for (uint32_t loop = (uint32_t)graph->loops.count; loop-- > 0;) {
        walk_loop(&rounds, loop);
        rounds.trips[loop] = 1 / MAX(1 - rounds.returning, 1 / most_trips);
    }
    double *frequencies = push_forward(arena, graph, weights, rounds.trips);
    arena_release(&rounds.arena);
    return frequencies;
}

double *propagate_components(Arena *arena, const Graph *graph, const double *weights,
                             double most_trips)
{
    Arena scratch = {0};
    uint32_t *outermost = ARENA_NEW(&scratch, uint32_t, graph->loops.count);
    for (uint32_t loop = 0; loop < graph->loops.count; loop++) {
        uint32_t parent = graph->loops.items[loop].parent;
        outermost[loop] = parent == NO_INDEX ? loop : outermost[parent];
    }
    const double *once = push_forward(&scratch, graph, weights, NULL);
    double *entering = ARENA_NEW(&scratch, double, graph->loops.count);
    double *returning = ARENA_NEW(&scratch, double, graph->loops.count);
    uint32_t *entered = ARENA_NEW(&scratch, uint32_t, graph->edges.count);
    for (size_t i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        uint32_t loop = graph->nodes.items[edge->to].loop;
        loop = loop == NO_INDEX ? loop : outermost[loop];
        entered[i] = graph_loop_contains(graph, loop, edge->from) ? NO_INDEX : loop;
        if (entered[i] != NO_INDEX)
            entering[loop] += once[edge->from] * weights[i];
        else if (edge->is_back)
            returning[loop] += once[edge->from] * weights[i];
    }
    double *scaled = arena_copy(&scratch, weights, graph->edges.count, sizeof(double));
    for (size_t i = 0; i < graph->edges.count; i++)
        if (entered[i] != NO_INDEX && entering[entered[i]] > 0)
            scaled[i] /= MAX(1 - returning[entered[i]] / entering[entered[i]], 1 / most_trips);
    double *frequencies = push_forward(arena, graph, scaled, NULL);
    arena_release(&scratch);
    return frequencies;
}

double *propagate_nesting(Arena *arena, const Graph *graph, const double *weights)
{
    double *frequencies = push_forward(arena, graph, weights, NULL);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        frequencies[node] *= 1 + graph_depth(graph, node);
    return frequencies;
}
