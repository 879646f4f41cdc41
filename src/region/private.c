#include "region/private.h"

enum {
    /* Phis, pads and jumps outside that a slot may outlive. */
    MOST_IDLE_ITEMS = 32,
};

typedef struct {
    Chart *chart;
    const Extent *extent;
    uint32_t slot;
    uint32_t member; /* stamps: of the extent's items, and of all that have been reached */
    uint32_t reached;
    uint32_t pending[MOST_NODES + MOST_IDLE_ITEMS];
    uint32_t pending_count;
    uint32_t idle_count;
} Walk;

static bool is_idle(const Item *item)
{
    return item->kind == ITEM_PHI || item->kind == ITEM_PAD || item->kind == ITEM_RESUME ||
           item->kind == ITEM_BRANCH;
}

static bool follow(Walk *walk, const Link *link, bool is_alive)
{
    bool is_fresh = false;
    for (uint32_t i = 0; i < link->mark_count; i++)
        if (link->marks[i].slot == walk->slot) {
            is_fresh |= !link->marks[i].starts;
            is_fresh |= !is_alive;
            is_alive = link->marks[i].starts;
        }
    uint32_t *visited = &walk->chart->visited[link->target];
    if (!is_alive)
        return true;
    /* The slot of one call cannot carry a value to the next. */
    if (link->target == walk->extent->nodes[0].item && !is_fresh)
        return false;
    if (*visited == walk->reached)
        return true;
    if (*visited != walk->member &&
        (!is_idle(chart_item(walk->chart, link->target)) || ++walk->idle_count > MOST_IDLE_ITEMS))
        return false;
    *visited = walk->reached;
    walk->pending[walk->pending_count++] = link->target;
    return true;
}

bool private_lives_inside(Chart *chart, const Extent *extent, uint32_t slot)
{
    Walk walk = {.chart = chart, .extent = extent, .slot = slot, .member = chart_stamp(chart, 2)};
    walk.reached = walk.member + 1;
    for (uint32_t i = 0; i < extent->node_count; i++)
        chart->visited[extent->nodes[i].item] = walk.member;
    const Slot *subject = &chart->slots.items[slot];
    for (size_t i = 0; i < subject->starts.count; i++)
        if (!follow(&walk, subject->starts.items[i], false))
            return false;
    while (walk.pending_count) {
        const Item *item = chart_item(chart, walk.pending[--walk.pending_count]);
        for (uint32_t i = 0; i < item->link_count; i++)
            if (!follow(&walk, &item->links[i], true))
                return false;
    }
    return subject->starts.count > 0;
}
