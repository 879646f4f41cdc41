/* Loops are found as by Havlak ("Nesting of reducible and irreducible loops"): innermost first,
 * each collapsed into its header. An edge is looked at only once the common ancestor of its ends
 * is reached (Ramalingam, "Identifying loops in almost linear time"), so that cycles with many
 * entries cost no more than others. Nothing recurses: graphs can be very deep. */
#include "cost/graph.h"

typedef struct {
    uint32_t number; /* in order of discovery, from 1 */
    uint32_t next_edge;
    bool is_open;
    bool is_header;
    uint32_t group;  /* union-find: towards the outermost header known so far */
    uint32_t header; /* of the innermost loop around it that it does not head */
    uint32_t loops_inside;
    /* Lists of edges, linked by Search.next. */
    uint32_t back_edges;
    uint32_t edges_below; /* those whose ends have this node as their nearest common ancestor */
    uint32_t incoming;
} Visit;

typedef struct {
    Arena arena;
    Graph *graph;
    Visit *visits;
    uint32_t *next;
    IndexList path;
    IndexList discovered;
    IndexList pending;
} Search;

void graph_add_node(Arena *arena, Graph *graph)
{
    VECTOR_PUSH(arena, &graph->nodes,
                (Node){.first_edge = (uint32_t)graph->edges.count, .loop = NO_INDEX});
}

void graph_add_edge(Arena *arena, Graph *graph, uint32_t to)
{
    uint32_t from = (uint32_t)graph->nodes.count - 1;
    graph->nodes.items[from].edge_count++;
    VECTOR_PUSH(arena, &graph->edges, (Edge){.from = from, .to = to, .enters = to});
}

static void prepend(Search *search, uint32_t *list, uint32_t edge)
{
    search->next[edge] = *list;
    *list = edge;
}

static void discover(Search *search, uint32_t node)
{
    search->path.items[search->path.count++] = node;
    search->discovered.items[search->discovered.count++] = node;
    search->graph->nodes.items[node].is_reached = true;
    search->visits[node] = (Visit){
        .number = (uint32_t)search->discovered.count,
        .is_open = true,
        .group = node,
        .header = NO_INDEX,
        .back_edges = NO_INDEX,
        .edges_below = NO_INDEX,
        .incoming = NO_INDEX,
    };
}

/* The last node of the path that was discovered before the given one. */
static uint32_t open_ancestor(const Search *search, uint32_t node)
{
    size_t low = 0;
    size_t high = search->path.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (search->visits[search->path.items[middle]].number < search->visits[node].number)
            low = middle;
        else
            high = middle;
    }
    return search->path.items[low];
}

static void search_depth_first(Arena *arena, Search *search)
{
    Graph *graph = search->graph;
    uint32_t *finished = ARENA_NEW(arena, uint32_t, graph->nodes.count);
    size_t place = graph->nodes.count;
    discover(search, 0);
    while (search->path.count) {
        uint32_t at = search->path.items[search->path.count - 1];
        Visit *visit = &search->visits[at];
        if (visit->next_edge == graph->nodes.items[at].edge_count) {
            visit->is_open = false;
            finished[--place] = at;
            search->path.count--;
            continue;
        }
        uint32_t edge = graph->nodes.items[at].first_edge + visit->next_edge++;
        uint32_t to = graph->edges.items[edge].to;
        if (!search->visits[to].number) {
            prepend(search, &visit->edges_below, edge);
            discover(search, to);
        } else if (search->visits[to].is_open) {
            graph->edges.items[edge].is_back = true;
            prepend(search, &search->visits[to].back_edges, edge);
        } else {
            prepend(search, &search->visits[open_ancestor(search, to)].edges_below, edge);
        }
    }
    size_t reached = graph->nodes.count - place;
    graph->order = (IndexList){finished + place, reached, reached};
}

static uint32_t find_group(Search *search, uint32_t node)
{
    while (search->visits[node].group != node) {
        Visit *visit = &search->visits[node];
        visit->group = search->visits[visit->group].group;
        node = visit->group;
    }
    return node;
}

static void absorb_sources(Search *search, uint32_t header, uint32_t edges)
{
    for (uint32_t edge = edges; edge != NO_INDEX; edge = search->next[edge]) {
        uint32_t node = find_group(search, search->graph->edges.items[edge].from);
        if (node == header)
            continue;
        Visit *visit = &search->visits[node];
        visit->group = visit->header = header;
        search->visits[header].loops_inside += visit->loops_inside + visit->is_header;
        search->pending.items[search->pending.count++] = node;
    }
}

static void collapse_loop(Search *search, uint32_t header)
{
    Visit *visit = &search->visits[header];
    for (uint32_t edge = visit->edges_below, next = 0; edge != NO_INDEX; edge = next) {
        next = search->next[edge];
        Edge *below = &search->graph->edges.items[edge];
        below->enters = find_group(search, below->to);
        prepend(search, &search->visits[below->enters].incoming, edge);
    }
    visit->is_header = visit->back_edges != NO_INDEX;
    absorb_sources(search, header, visit->back_edges);
    while (search->pending.count) {
        uint32_t node = search->pending.items[--search->pending.count];
        absorb_sources(search, header, search->visits[node].incoming);
    }
}

/* Numbers the loops so that those inside one follow it without a gap. */
static void list_loops(Arena *arena, Search *search, size_t count)
{
    Graph *graph = search->graph;
    graph->loops.items = ARENA_NEW(arena, Loop, count);
    graph->loops.count = graph->loops.capacity = count;
    uint32_t outermost_end = 0;
    for (size_t i = 0; i < graph->order.count; i++) {
        uint32_t node = graph->order.items[i];
        const Visit *visit = &search->visits[node];
        uint32_t around =
            visit->header == NO_INDEX ? NO_INDEX : graph->nodes.items[visit->header].loop;
        Loop *outer = around == NO_INDEX ? NULL : &graph->loops.items[around];
        IndexList *members = outer ? &outer->members : &graph->outermost;
        VECTOR_PUSH(arena, members, node);
        graph->nodes.items[node].loop = around;
        if (!visit->is_header)
            continue;
        uint32_t *end = outer ? &outer->end : &outermost_end;
        uint32_t index = *end;
        *end += 1 + visit->loops_inside;
        Loop *loop = &graph->loops.items[index];
        *loop = (Loop){.header = node, .parent = around, .end = index + 1};
        loop->depth = outer ? outer->depth + 1 : 1;
        VECTOR_PUSH(arena, &loop->members, node);
        graph->nodes.items[node].loop = index;
    }
}

void graph_analyse(Arena *arena, Graph *graph)
{
    Search search = {.graph = graph};
    search.visits = ARENA_NEW(&search.arena, Visit, graph->nodes.count);
    search.next = ARENA_NEW(&search.arena, uint32_t, graph->edges.count);
    search.path.items = ARENA_NEW(&search.arena, uint32_t, graph->nodes.count);
    search.discovered.items = ARENA_NEW(&search.arena, uint32_t, graph->nodes.count);
    search.pending.items = ARENA_NEW(&search.arena, uint32_t, graph->nodes.count);
    search_depth_first(arena, &search);

    size_t loop_count = 0;
    for (size_t i = search.discovered.count; i-- > 0;) {
        collapse_loop(&search, search.discovered.items[i]);
        loop_count += search.visits[search.discovered.items[i]].is_header;
    }
    list_loops(arena, &search, loop_count);
    arena_release(&search.arena);
}
