/* A directed graph with its depth-first order and its loops: a function's blocks, or calls. */
#ifndef TAILOR_COST_GRAPH_H
#define TAILOR_COST_GRAPH_H

#include "support/map.h"

#include <stdbool.h>

typedef struct {
    uint32_t from;
    uint32_t to;
    /* `to`, or the header of the outermost loop that the edge enters from the side. */
    uint32_t enters;
    bool is_back; /* it leads to the header of a loop around `from` */
} Edge;

typedef struct {
    uint32_t first_edge;
    uint32_t edge_count;
    uint32_t loop; /* the innermost around it, or NO_INDEX */
    bool is_reached;
} Node;

typedef struct {
    uint32_t header;
    uint32_t parent; /* an earlier loop, or NO_INDEX */
    uint32_t depth;  /* from 1 */
    uint32_t end;    /* the loops inside it are those after it and before this one */
    /* Its own nodes and the headers of its children, in the graph's order: the header first. */
    IndexList members;
} Loop;

/* Zeroed, it is empty. Node 0 is the entry. */
typedef struct {
    VECTOR(Node) nodes;
    VECTOR(Edge) edges;
    IndexList order; /* the reached nodes in reverse post-order: only back edges go against it */
    VECTOR(Loop) loops;
    IndexList outermost; /* as a loop's members, for the whole graph */
} Graph;

#define FOR_EACH_EDGE(name, graph, node)                                                           \
    for (uint32_t name = (graph)->nodes.items[node].first_edge;                                    \
         (name) < (graph)->nodes.items[node].first_edge + (graph)->nodes.items[node].edge_count;   \
         (name)++)

void graph_add_node(Arena *arena, Graph *graph);
/* Adds an edge out of the last node. */
void graph_add_edge(Arena *arena, Graph *graph, uint32_t to);
/* Finds the order and the loops of a complete graph with at least one node. A cycle with several
 * entries is a loop too: its header is the node that the search finds first. */
void graph_analyse(Arena *arena, Graph *graph);

/* NO_INDEX stands for the whole graph, here and below. */
static inline bool graph_loop_contains(const Graph *graph, uint32_t loop, uint32_t node)
{
    uint32_t inner = graph->nodes.items[node].loop;
    return loop == NO_INDEX || (inner >= loop && inner < graph->loops.items[loop].end);
}

static inline const IndexList *graph_members(const Graph *graph, uint32_t loop)
{
    return loop == NO_INDEX ? &graph->outermost : &graph->loops.items[loop].members;
}

/* The loop that the node heads, or NO_INDEX. */
static inline uint32_t graph_loop_headed_by(const Graph *graph, uint32_t node)
{
    uint32_t loop = graph->nodes.items[node].loop;
    return loop != NO_INDEX && graph->loops.items[loop].header == node ? loop : NO_INDEX;
}

static inline uint32_t graph_depth(const Graph *graph, uint32_t node)
{
    uint32_t loop = graph->nodes.items[node].loop;
    return loop == NO_INDEX ? 0 : graph->loops.items[loop].depth;
}

/* Whether the edge leaves the innermost loop around its source. */
static inline bool graph_is_exit(const Graph *graph, uint32_t edge)
{
    const Edge *at = &graph->edges.items[edge];
    return !graph_loop_contains(graph, graph->nodes.items[at->from].loop, at->to);
}

#endif
