#include "region/extent.h"

#include "llvm/ir.h"

enum {
    /* An exception that is followed further than this is taken to need every value. */
    LONGEST_UNWINDING = 2000,
};

typedef struct {
    Chart *chart;
    Arena *arena;
    Extent *extent;
    uint32_t base; /* a member's `visited` entry is this plus its node */
    bool unwinds_to_caller;
} Describer;

static uint32_t node_of(const Describer *describer, uint32_t item)
{
    if (item == NO_INDEX || describer->chart->visited[item] < describer->base)
        return NO_INDEX;
    return describer->chart->visited[item] - describer->base;
}

/* A link to the entry leaves the extent, and comes back. */
static uint32_t node_behind(const Describer *describer, const Link *link)
{
    uint32_t node = node_of(describer, link->target);
    return node ? node : NO_INDEX;
}

static const Item *item_of(const Describer *describer, uint32_t node)
{
    return chart_item(describer->chart, describer->extent->nodes[node].item);
}

uint32_t extent_find(const Extent *extent, uint32_t item)
{
    for (uint32_t i = 0; i < extent->node_count; i++)
        if (extent->nodes[i].item == item)
            return i;
    return NO_INDEX;
}

uint32_t extent_phis_at(const Chart *chart, uint32_t item)
{
    uint32_t count = 0;
    if (chart_item(chart, item)->is_inner)
        return 0;
    while (chart_item(chart, item + count)->kind == ITEM_PHI &&
           (!count || chart_item(chart, item + count)->is_inner))
        count++;
    return count;
}

static bool is_unwind_link(const Item *item, uint32_t link)
{
    return item->kind == ITEM_INVOKE && link == 1;
}

/* Also finds the cleanups. Each node but the first must be listed after one that leads to it. */
static bool has_one_entry(const Describer *describer)
{
    Extent *extent = describer->extent;
    uint32_t *entries = ARENA_NEW(describer->arena, uint32_t, extent->node_count);
    for (uint32_t i = 0; i < extent->node_count; i++) {
        const Item *item = item_of(describer, i);
        if (i && !entries[i])
            return false;
        for (uint32_t j = 0; j < item->link_count; j++) {
            uint32_t next = node_behind(describer, &item->links[j]);
            bool is_cleanup = extent->nodes[i].is_cleanup || is_unwind_link(item, j);
            if (next == NO_INDEX) {
                if (chart_item(describer->chart, item->links[j].target)->is_inner)
                    return false;
            } else if (entries[next]++ && extent->nodes[next].is_cleanup != is_cleanup) {
                return false;
            } else {
                extent->nodes[next].is_cleanup = is_cleanup;
            }
        }
    }
    for (uint32_t i = 1; i < extent->node_count; i++)
        if (entries[i] != item_of(describer, i)->entries)
            return false;
    return true;
}

static bool is_exception(const Describer *describer, const Input *input)
{
    uint32_t node = node_of(describer, input->item);
    return node != NO_INDEX && describer->extent->nodes[node].is_exception;
}

/* The exception may only be passed on: its selector means something else in another function. */
static bool find_exceptions(const Describer *describer)
{
    Extent *extent = describer->extent;
    for (uint32_t i = 0; i < extent->node_count; i++) {
        const Item *item = item_of(describer, i);
        extent->nodes[i].is_exception =
            item->kind == ITEM_PAD ||
            (item->kind == ITEM_PHI && is_exception(describer, &item->inputs[0]));
    }
    for (uint32_t i = 0; i < extent->node_count; i++) {
        const Item *item = item_of(describer, i);
        bool passes_on = extent->nodes[i].is_exception || item->kind == ITEM_RESUME;
        for (uint32_t j = 0; j < item->input_count; j++)
            if (is_exception(describer, &item->inputs[j]) != passes_on)
                return false;
    }
    return true;
}

/* The caller's pad stands for all of them, so they must stop the same exceptions. */
static bool note_pad(const Describer *describer, uint32_t pad)
{
    Extent *extent = describer->extent;
    if (extent->pad == NO_INDEX)
        extent->pad = pad;
    return chart_item(describer->chart, pad)->clauses ==
           chart_item(describer->chart, extent->pad)->clauses;
}

/* A shared pad stops every exception, so the original must have done so too. */
static bool stops_all(LLVMValueRef pad)
{
    unsigned count = LLVMGetNumClauses(pad);
    LLVMValueRef last = count ? LLVMGetClause(pad, count - 1) : NULL;
    return LLVMIsCleanup(pad) ||
           (last && type_kind_of(last) == LLVMPointerTypeKind && LLVMIsNull(last));
}

static bool note_throw(Describer *describer, uint32_t index)
{
    Extent *extent = describer->extent;
    const Item *item = item_of(describer, index);
    if (item->kind == ITEM_PAD)
        return note_pad(describer, extent->nodes[index].item) && stops_all(item->instruction);
    if (!item->may_unwind)
        return true;
    if (extent->nodes[index].is_cleanup != (item->kind == ITEM_RESUME))
        return false;
    if (item->kind != ITEM_INVOKE)
        describer->unwinds_to_caller = true;
    else if (node_behind(describer, &item->links[1]) == NO_INDEX)
        VECTOR_PUSH(describer->arena, &extent->arrivals,
                    (Arrival){&item->links[1], index, NO_INDEX});
    return true;
}

static bool add_exit(Extent *extent, uint32_t node, Way *way)
{
    way->exit = 0;
    while (way->exit < extent->exit_count && extent->exits[way->exit].target != way->link->target)
        way->exit++;
    if (way->exit == MOST_EXITS)
        return false;
    if (way->exit == extent->exit_count)
        extent->exits[extent->exit_count++] =
            (Exit){.target = way->link->target, .first_node = node, .link = way->link};
    extent->exits[way->exit].way_count++;
    return true;
}

static bool add_ways(const Describer *describer, uint32_t index)
{
    Extent *extent = describer->extent;
    Node *node = &extent->nodes[index];
    const Item *item = item_of(describer, index);
    node->first_way = (uint32_t)extent->ways.count;
    for (uint32_t i = 0; i < item->link_count; i++) {
        Way way = {.link = &item->links[i], .exit = NO_INDEX};
        way.node = node_behind(describer, way.link);
        if (way.node == NO_INDEX && is_unwind_link(item, i))
            continue;
        if (way.node == NO_INDEX && node->is_cleanup) {
            way.exit = EXIT_UNWIND;
            VECTOR_PUSH(describer->arena, &extent->arrivals, (Arrival){way.link, index, NO_INDEX});
        } else if (way.node == NO_INDEX && !add_exit(extent, index, &way)) {
            return false;
        }
        VECTOR_PUSH(describer->arena, &extent->ways, way);
        node->way_count++;
    }
    return true;
}

static const Input *phi_input(const Chart *chart, uint32_t phi, const Link *link)
{
    return &chart_item(chart, phi)->inputs[link->ordinal];
}

static bool find_joined(const Describer *describer, uint32_t index)
{
    const Chart *chart = describer->chart;
    const Extent *extent = describer->extent;
    Exit *exit = &describer->extent->exits[index];
    uint32_t phi_count = exit->way_count > 1 ? extent_phis_at(chart, exit->target) : 0;
    for (uint32_t phi = exit->target; phi < exit->target + phi_count; phi++) {
        bool differs = false;
        for (size_t i = 0; i < extent->ways.count; i++)
            if (extent->ways.items[i].exit == index)
                differs |= phi_input(chart, phi, extent->ways.items[i].link)->value !=
                           phi_input(chart, phi, exit->link)->value;
        if (differs && chart_item(chart, phi)->shape == NO_INDEX)
            return false;
        if (differs)
            VECTOR_PUSH(describer->arena, &exit->joined, phi);
    }
    return true;
}

bool extent_passes_exception(const Chart *chart, const Extent *extent, const Arrival *arrival,
                             uint32_t phi)
{
    uint32_t item = phi_input(chart, phi, arrival->link)->item;
    if (arrival->pad != NO_INDEX)
        return item == arrival->pad;
    uint32_t node = extent_find(extent, item);
    return node != NO_INDEX && extent->nodes[node].is_exception;
}

/* Looks through the pads outside that do nothing but jump. */
static bool pass_empty_pads(const Describer *describer)
{
    const Extent *extent = describer->extent;
    for (size_t i = 0; i < extent->arrivals.count; i++) {
        Arrival *arrival = &extent->arrivals.items[i];
        if (extent->nodes[arrival->node].is_cleanup)
            continue;
        const Item *pad = chart_item(describer->chart, arrival->link->target);
        if (pad->kind != ITEM_PAD || !note_pad(describer, arrival->link->target))
            return false;
        for (uint32_t j = 0; j < pad->links->mark_count; j++)
            if (pad->links->marks[j].starts)
                return false;
        *arrival = (Arrival){pad->links, arrival->node, arrival->link->target};
    }
    return true;
}

static bool arrive_together(const Extent *extent)
{
    for (size_t i = 1; i < extent->arrivals.count; i++)
        if (extent->arrivals.items[i].link->target != extent->arrivals.items[0].link->target)
            return false;
    return true;
}

/* Each phi there must get the exception from all of them, or else one value from outside. */
static bool arrive_alike(const Describer *describer)
{
    const Chart *chart = describer->chart;
    const Extent *extent = describer->extent;
    const Arrival *first = &extent->arrivals.items[0];
    uint32_t target = first->link->target;
    for (uint32_t phi = target; phi < target + extent_phis_at(chart, target); phi++) {
        bool is_passed = extent_passes_exception(chart, extent, first, phi);
        const Input *common = phi_input(chart, phi, first->link);
        for (size_t i = 0; i < extent->arrivals.count; i++) {
            const Arrival *arrival = &extent->arrivals.items[i];
            if (extent_passes_exception(chart, extent, arrival, phi) != is_passed ||
                (!is_passed && phi_input(chart, phi, arrival->link)->value != common->value))
                return false;
        }
        if (!is_passed && node_of(describer, common->item) != NO_INDEX)
            return false;
    }
    return true;
}

static bool find_unwinding(const Describer *describer)
{
    Extent *extent = describer->extent;
    if (!extent->arrivals.count) {
        bool unwinds = describer->unwinds_to_caller || extent->has_cleanups;
        extent->unwinding = unwinds ? UNWINDS_TO_CALLER : UNWINDS_NEVER;
        /* A pad that catches is found in the search for a handler, and a cleanup is not. */
        return extent->pad == NO_INDEX ||
               !LLVMGetNumClauses(chart_item(describer->chart, extent->pad)->instruction);
    }
    if (describer->unwinds_to_caller)
        return false;
    if (!extent->nodes[extent->arrivals.items[0].node].is_cleanup && arrive_together(extent)) {
        extent->unwinding = UNWINDS_TO_PAD;
        return !extent->has_cleanups && arrive_alike(describer);
    }
    extent->unwinding = UNWINDS_TO_CLEANUP;
    return pass_empty_pads(describer) && arrive_together(extent) && arrive_alike(describer);
}

static void add_use(const Describer *describer, const Input *input)
{
    VECTOR_PUSH(describer->arena, &describer->extent->uses,
                (Use){input, node_of(describer, input->item)});
}

static void add_way_uses(const Describer *describer, Way *way)
{
    const Chart *chart = describer->chart;
    const Extent *extent = describer->extent;
    way->first_use = (uint32_t)extent->uses.count;
    if (way->node != NO_INDEX) {
        for (uint32_t i = 0; i < extent_phis_at(chart, way->link->target); i++)
            add_use(describer, phi_input(chart, way->link->target + i, way->link));
    } else if (way->exit != EXIT_UNWIND) {
        const IndexList *joined = &extent->exits[way->exit].joined;
        for (size_t i = 0; i < joined->count; i++)
            add_use(describer, phi_input(chart, joined->items[i], way->link));
    }
    way->use_count = (uint32_t)extent->uses.count - way->first_use;
}

static bool add_uses(const Describer *describer)
{
    Extent *extent = describer->extent;
    for (uint32_t i = 0; i < extent->node_count; i++) {
        Node *node = &extent->nodes[i];
        const Item *item = item_of(describer, i);
        node->first_use = (uint32_t)extent->uses.count;
        node->use_count = item->kind == ITEM_PHI ? 0 : item->input_count;
        for (uint32_t j = 0; j < node->use_count; j++)
            add_use(describer, &item->inputs[j]);
        for (size_t j = node->first_way;
             j < extent->ways.count && j < node->first_way + node->way_count; j++)
            add_way_uses(describer, &extent->ways.items[j]);
    }
    uint32_t *uses = ARENA_NEW(describer->arena, uint32_t, extent->node_count);
    for (size_t i = 0; i < extent->uses.count; i++)
        if (extent->uses.items[i].node != NO_INDEX)
            uses[extent->uses.items[i].node]++;
    for (uint32_t i = 0; i < extent->node_count; i++) {
        Node *node = &extent->nodes[i];
        node->is_output = uses[i] < item_of(describer, i)->uses && !node->is_exception;
        if (node->is_output && node->is_cleanup)
            return false;
    }
    return true;
}

bool extent_describe(Chart *chart, Arena *arena, const uint32_t *items, uint32_t count,
                     Extent *extent)
{
    *extent =
        (Extent){.nodes = ARENA_NEW(arena, Node, count), .node_count = count, .pad = NO_INDEX};
    Describer describer = {chart, arena, extent, chart_stamp(chart, count), false};
    for (uint32_t i = 0; i < count; i++) {
        const Item *item = chart_item(chart, items[i]);
        if (item->shape == NO_INDEX || node_of(&describer, items[i]) != NO_INDEX)
            return false;
        chart->visited[items[i]] = describer.base + i;
        extent->nodes[i].item = items[i];
        extent->bytes += item->bytes;
        extent->makes_calls |= item->kind == ITEM_INVOKE ||
                               (item->kind == ITEM_CALL && !intrinsic_name(item->instruction));
        extent->has_cleanups |= item->kind == ITEM_PAD;
    }
    ItemKind first = chart_item(chart, items[0])->kind;
    if (first == ITEM_PHI || first == ITEM_PAD || !has_one_entry(&describer) ||
        !find_exceptions(&describer))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!note_throw(&describer, i) || !add_ways(&describer, i))
            return false;
    for (uint32_t i = 0; i < extent->exit_count; i++)
        if (!find_joined(&describer, i))
            return false;
    return find_unwinding(&describer) && add_uses(&describer);
}

static bool is_output(const Extent *extent, const Input *input)
{
    if (input->item < extent->nodes[0].item || input->item == NO_INDEX)
        return false;
    uint32_t node = extent_find(extent, input->item);
    return node != NO_INDEX && extent->nodes[node].is_output;
}

static bool needs_output(const Chart *chart, const Extent *extent, const Link *link, bool is_new)
{
    for (uint32_t i = 0; i < extent_phis_at(chart, link->target); i++)
        if (is_output(extent, phi_input(chart, link->target + i, link)))
            return true;
    const Item *item = chart_item(chart, link->target);
    if (!is_new || item->kind == ITEM_PHI || link->target == extent->nodes[0].item)
        return false;
    for (uint32_t i = 0; i < item->input_count; i++)
        if (is_output(extent, &item->inputs[i]))
            return true;
    return false;
}

bool extent_keeps_unwinding(Chart *chart, const Extent *extent)
{
    bool has_output = false;
    for (uint32_t i = 0; i < extent->node_count; i++)
        has_output |= extent->nodes[i].is_output;
    if (!has_output || !extent->arrivals.count)
        return true;

    Arena arena = {0};
    VECTOR(const Link *) queue = {0};
    VECTOR_PUSH(&arena, &queue, extent->arrivals.items[0].link);
    uint32_t stamp = chart_stamp(chart, 1);
    chart->visited[extent->nodes[0].item] = stamp;
    bool is_kept = true;
    for (size_t at = 0; is_kept && at < queue.count; at++) {
        const Link *link = queue.items[at];
        bool is_new = chart->visited[link->target] != stamp;
        chart->visited[link->target] = stamp;
        is_kept = at < LONGEST_UNWINDING && !needs_output(chart, extent, link, is_new);
        const Item *item = chart_item(chart, link->target);
        for (uint32_t i = 0; is_new && i < item->link_count; i++)
            VECTOR_PUSH(&arena, &queue, &item->links[i]);
    }
    arena_release(&arena);
    return is_kept;
}

static bool uses_match(const Use *a, const Use *b)
{
    if (a->node != b->node)
        return false;
    return a->node == NO_INDEX ? LLVMTypeOf(a->input->value) == LLVMTypeOf(b->input->value)
                               : a->input->offset == b->input->offset;
}

bool extent_matches(const Chart *chart, const Extent *a, const Extent *b)
{
    if (a->node_count != b->node_count || a->uses.count != b->uses.count ||
        a->ways.count != b->ways.count)
        return false;
    for (uint32_t i = 0; i < a->node_count; i++) {
        const Node *mine = &a->nodes[i];
        const Node *theirs = &b->nodes[i];
        if (chart_item(chart, mine->item)->shape != chart_item(chart, theirs->item)->shape ||
            mine->way_count != theirs->way_count || mine->is_cleanup != theirs->is_cleanup ||
            mine->is_exception != theirs->is_exception)
            return false;
    }
    for (size_t i = 0; i < a->ways.count; i++) {
        const Way *mine = &a->ways.items[i];
        const Way *theirs = &b->ways.items[i];
        if (mine->node != theirs->node || mine->exit != theirs->exit ||
            mine->use_count != theirs->use_count)
            return false;
    }
    for (size_t i = 0; i < a->uses.count; i++)
        if (!uses_match(&a->uses.items[i], &b->uses.items[i]))
            return false;
    return true;
}
