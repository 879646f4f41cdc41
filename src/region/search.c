#include "region/search.h"

#include "region/pattern.h"
#include "support/hash.h"

#include <stdlib.h>

enum {
    MOST_BUDS = 24,
    SAMPLE_SIZE = 4,
    /* A shorter region may run into the next of its kind, as in a row of destructor calls. */
    SHORTEST_PERIOD = 8,
    /* Beyond this length, a region that could as well begin earlier must begin at a likely place.
     */
    LONGEST_UNANCHORED = 10,
    /* Steps for each item of the module, which keeps the search linear. */
    STEPS_PER_ITEM = 400,
};

typedef struct {
    bool takes_cleanups;
    bool matches_constants;
} Mode;

typedef struct {
    LLVMValueRef root;
    int64_t offset;
} Source;

/* One place, as far as it has grown. */
typedef struct {
    IndexList items;
    VECTOR(Source) sources; /* the values from outside, as each was first used */
    uint64_t key;           /* of the item that it would take next; 0 for none */
} Shoot;

typedef struct {
    Bud items[MOST_BUDS];
    uint32_t count;
    uint32_t cleanups; /* a bit for each that leads into one */
} Buds;

/* Shoots that have grown alike. */
typedef struct {
    uint32_t first;
    uint32_t count;
    Buds buds;
    uint32_t node_count;
    int32_t bytes;
    bool has_cleanups;
    bool is_judged; /* at this length, as part of a larger group */
} Group;

typedef struct {
    Chart *chart;
    Arena *arena;
    Mode mode;
    ProposalList proposals;
    int64_t steps_left;
    uint32_t *earlier;  /* for each item: the only one that leads to it, or NO_INDEX */
    uint32_t *group_of; /* for each item: the number of the last group that began there */
    uint32_t groups;
    /* For the items of one shape. */
    Arena scratch;
    uint32_t *entries;
    Shoot *shoots;
    Bud path[MOST_NODES];
} Search;

void search_replay(const Chart *chart, const Proposal *proposal, uint32_t entry, uint32_t *items)
{
    items[0] = entry;
    for (uint32_t i = 1; i < proposal->node_count; i++) {
        Bud bud = proposal->buds[i - 1];
        items[i] = chart_item(chart, items[bud.node])->links[bud.link].target;
    }
}

static uint32_t find_node(const Shoot *shoot, uint32_t item)
{
    if (item != NO_INDEX && item >= shoot->items.items[0])
        for (uint32_t i = (uint32_t)shoot->items.count; i-- > 0;)
            if (shoot->items.items[i] == item)
                return i;
    return NO_INDEX;
}

static uint32_t find_source(const Shoot *shoot, LLVMValueRef root)
{
    for (uint32_t i = 0; i < shoot->sources.count; i++)
        if (shoot->sources.items[i].root == root)
            return i;
    return NO_INDEX;
}

static uint32_t target_of(const Search *search, const Shoot *shoot, Bud bud)
{
    const Item *item = chart_item(search->chart, shoot->items.items[bud.node]);
    return bud.link < item->link_count ? item->links[bud.link].target : NO_INDEX;
}

static uint64_t input_key(const Search *search, const Shoot *shoot, const Input *input)
{
    if (input->is_constant)
        return search->mode.matches_constants
                   ? hash_add(map_key(input->root), (uint64_t)input->offset)
                   : 0;
    uint32_t node = find_node(shoot, input->item);
    if (node != NO_INDEX)
        return (uint64_t)input->offset << 16U | (node + 1) << 1U;
    uint32_t source = find_source(shoot, input->root);
    if (source == NO_INDEX)
        return 0;
    return (uint64_t)(input->offset - shoot->sources.items[source].offset) << 16U | source << 1U |
           1U;
}

static uint64_t item_key(const Search *search, const Shoot *shoot, const Item *item, uint64_t ways)
{
    uint64_t key = hash_add(ways, item->shape);
    for (uint32_t i = 0; item->kind != ITEM_PHI && i < item->input_count; i++)
        key = hash_add(key, input_key(search, shoot, &item->inputs[i]));
    return key | 1U;
}

/* The join that an empty pad jumps to, or else the item itself. */
static uint32_t behind_pad(const Chart *chart, uint32_t index)
{
    if (index == NO_INDEX || chart_item(chart, index)->kind != ITEM_PAD)
        return index;
    uint32_t next = chart_item(chart, index)->links->target;
    return chart_item(chart, next)->entries > 1 ? next : index;
}

/* Where one place has an empty pad, another may have none. So it is taken only with its join. */
static bool is_needless_pad(const Search *search, const Group *group, const Shoot *shoot,
                            uint32_t target)
{
    const Chart *chart = search->chart;
    uint32_t join = behind_pad(chart, target);
    if (join == target)
        return false;
    /* A bud to a pad counts for its share of that pad's one jump. */
    double ways = 0;
    for (uint32_t i = 0; i < group->buds.count; i++) {
        uint32_t other = target_of(search, shoot, group->buds.items[i]);
        if (behind_pad(chart, other) == join)
            ways += other == join ? 1 : 1.0 / chart_item(chart, other)->entries;
    }
    return ways < chart_item(chart, join)->entries - 0.001;
}

/* A join can be taken once every way to it has been, apart from the ones that loop back. */
static uint64_t bud_key(const Search *search, const Group *group, const Shoot *shoot, uint32_t bud)
{
    uint32_t target = target_of(search, shoot, group->buds.items[bud]);
    if (target == NO_INDEX)
        return 0;
    const Item *item = chart_item(search->chart, target);
    uint32_t ways = 1U << bud;
    for (uint32_t i = 0; item->entries > 1 && i < group->buds.count; i++)
        ways |= (uint32_t)(target_of(search, shoot, group->buds.items[i]) == target) << i;
    bool is_next_period =
        group->node_count >= SHORTEST_PERIOD && search->group_of[target] == search->groups;
    if (item->shape == NO_INDEX || is_next_period ||
        (uint32_t)__builtin_popcount(ways) + item->loops != item->entries ||
        (item->loops && find_node(shoot, target) != NO_INDEX) ||
        is_needless_pad(search, group, shoot, target))
        return 0;
    return item_key(search, shoot, item, ways);
}

static void take(Search *search, Shoot *shoot, uint32_t index)
{
    const Item *item = chart_item(search->chart, index);
    VECTOR_PUSH(&search->scratch, &shoot->items, index);
    for (uint32_t i = 0; item->kind != ITEM_PHI && i < item->input_count; i++) {
        const Input *input = &item->inputs[i];
        if (!input->is_constant && find_node(shoot, input->item) == NO_INDEX &&
            find_source(shoot, input->root) == NO_INDEX)
            VECTOR_PUSH(&search->scratch, &shoot->sources, (Source){input->root, input->offset});
    }
}

static void remove_bud(Buds *buds, uint32_t index)
{
    uint32_t last = --buds->count;
    buds->items[index] = buds->items[last];
    uint32_t moved = (buds->cleanups >> last & 1U) << index;
    buds->cleanups = ((buds->cleanups & ~(1U << index)) | moved) & ~(1U << last);
}

/* After the shoots have taken a node. */
static void add_buds(const Search *search, Group *group, bool is_cleanup)
{
    const Shoot *model = &search->shoots[group->first];
    uint32_t node = group->node_count++;
    uint32_t index = model->items.items[node];
    Buds *buds = &group->buds;
    for (uint32_t i = buds->count; i-- > 0;)
        if (target_of(search, model, buds->items[i]) == index)
            remove_bud(buds, i);
    const Item *item = chart_item(search->chart, index);
    bool is_call = item->kind == ITEM_CALL || item->kind == ITEM_INVOKE;
    uint32_t link_count = is_call ? 1 : item->link_count;
    for (uint32_t i = 0; is_call && search->mode.takes_cleanups && i < group->count; i++)
        link_count =
            MAX(link_count, chart_item(search->chart, model[i].items.items[node])->link_count);
    for (uint32_t i = 0; i < link_count && buds->count < MOST_BUDS; i++) {
        buds->cleanups |= (uint32_t)(is_cleanup || (is_call && i == 1)) << buds->count;
        buds->items[buds->count++] = (Bud){(uint16_t)node, (uint16_t)i};
    }
    group->bytes += item->bytes;
    group->has_cleanups |= item->kind == ITEM_PAD;
    group->is_judged = false;
}

static void grow(Search *search, Group *group, uint32_t bud)
{
    search->path[group->node_count - 1] = group->buds.items[bud];
    for (uint32_t i = group->first; i < group->first + group->count; i++)
        take(search, &search->shoots[i],
             target_of(search, &search->shoots[i], group->buds.items[bud]));
    add_buds(search, group, group->buds.cleanups >> bud & 1U);
}

/* How many of the group fit side by side, if all overlap as much as this one does. */
static uint32_t count_apart(const Search *search, const Group *group, const Shoot *shoot)
{
    uint32_t covered = 1;
    for (size_t i = 1; i < shoot->items.count; i++)
        covered += search->group_of[shoot->items.items[i]] == search->groups;
    return group->count / covered;
}

static int64_t guess_gain(Search *search, const Group *group)
{
    Chart *chart = search->chart;
    int32_t most_saved = group->bytes - chart->prices.call;
    bool is_forced = chart->shrinker->options->force;
    if (group->is_judged || search->mode.takes_cleanups != group->has_cleanups ||
        (!is_forced && (int64_t)most_saved * group->count <= group->bytes))
        return 0;
    Arena arena = {0};
    Extent extents[SAMPLE_SIZE];
    const Extent *sample[SAMPLE_SIZE];
    uint32_t tried = MIN(group->count, (uint32_t)SAMPLE_SIZE);
    uint32_t count = 0;
    int64_t places = 0;
    for (uint32_t i = 0; i < tried; i++) {
        const Shoot *shoot = &search->shoots[group->first + (uint64_t)i * group->count / tried];
        if (extent_describe(chart, &arena, shoot->items.items, group->node_count,
                            &extents[count]) &&
            extent_matches(chart, &extents[0], &extents[count])) {
            sample[count] = &extents[count];
            count++;
            places += count_apart(search, group, shoot);
        }
    }
    search->steps_left -= (int64_t)tried * group->node_count / 4;
    Pattern pattern;
    int64_t gain = 0;
    if (count > 1 && pattern_build(chart, &arena, sample, count, &pattern))
        gain = is_forced ? group->node_count - 1
                         : (pattern.gain + pattern.body_bytes) * places / count / tried -
                               pattern.body_bytes;
    arena_release(&arena);
    return gain;
}

/* Such a region is also found from where it really begins. */
static bool is_mere_tail(const Search *search, const Group *group)
{
    if (group->node_count < LONGEST_UNANCHORED)
        return false;
    uint32_t shape = NO_INDEX;
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
        uint32_t entry = search->entries[i];
        uint32_t earlier = search->earlier[entry];
        if (earlier == NO_INDEX || chart_item(search->chart, entry)->follows_call)
            return false;
        const Item *item = chart_item(search->chart, earlier);
        if (item->shape == NO_INDEX || item->kind != ITEM_PLAIN ||
            (shape != NO_INDEX && item->shape != shape))
            return false;
        shape = item->shape;
    }
    return true;
}

/* Cleanups first and then short arms, so that the region has few exits as early as it can. */
static uint32_t next_bud(const Search *search, const Group *group, uint32_t refused)
{
    uint32_t best = NO_INDEX;
    uint32_t best_rank = UINT32_MAX;
    for (uint32_t i = 0; i < group->buds.count; i++) {
        uint32_t target = target_of(search, &search->shoots[group->first], group->buds.items[i]);
        bool is_first = group->buds.cleanups >> i & 1U || target == NO_INDEX ||
                        chart_item(search->chart, target)->is_inner;
        uint32_t rank = is_first ? 0 : chart_item(search->chart, target)->reach;
        if (!(refused >> i & 1U) && rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* Puts shoots with equal keys together, in the order of their first ones, and those that are alone
 * last. Returns the sizes of the classes before those. */
static IndexList sort_by_key(Search *search, Arena *arena, const Group *group)
{
    Shoot *shoots = search->shoots + group->first;
    Map classes = {0};
    IndexList sizes = {0};
    uint32_t *class_of = ARENA_NEW(arena, uint32_t, group->count);
    for (uint32_t i = 0; i < group->count; i++) {
        class_of[i] = shoots[i].key ? map_get(&classes, shoots[i].key) : NO_INDEX;
        if (class_of[i] >= sizes.count) {
            class_of[i] = (uint32_t)sizes.count;
            VECTOR_PUSH(arena, &sizes, 0);
            if (shoots[i].key)
                map_put(arena, &classes, shoots[i].key, class_of[i]);
        }
        sizes.items[class_of[i]]++;
    }
    IndexList shared = {0};
    uint32_t *places = ARENA_NEW(arena, uint32_t, sizes.count);
    uint32_t alone = 0;
    for (size_t i = 0; i < sizes.count; i++) {
        places[i] = alone;
        if (sizes.items[i] < 2)
            continue;
        alone += sizes.items[i];
        VECTOR_PUSH(arena, &shared, sizes.items[i]);
    }
    const Shoot *old = arena_copy(arena, shoots, group->count, sizeof *shoots);
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t place = sizes.items[class_of[i]] > 1 ? places[class_of[i]]++ : alone++;
        shoots[place] = old[i];
        search->entries[group->first + place] = old[i].items.items[0];
    }
    return shared;
}

static void explore(Search *search, Group group, uint32_t refused);

/* Returns whether all of them can take the same item. */
static bool find_keys(Search *search, const Group *group, uint32_t bud, bool *any)
{
    Shoot *shoots = search->shoots + group->first;
    bool agree = true;
    *any = false;
    for (uint32_t i = 0; i < group->count; i++) {
        shoots[i].key = bud_key(search, group, &shoots[i], bud);
        agree &= shoots[i].key == shoots[0].key;
        *any |= shoots[i].key != 0;
    }
    search->steps_left -= group->count;
    return agree && *any;
}

/* Returns false if no two agree, so that the group stays as it is. */
static bool split(Search *search, const Group *group, uint32_t bud, uint32_t refused)
{
    Arena arena = {0};
    IndexList sizes = sort_by_key(search, &arena, group);
    Group part = *group;
    for (size_t i = 0; i < sizes.count; i++) {
        Group grown = part;
        grown.count = sizes.items[i];
        grow(search, &grown, bud);
        explore(search, grown, 0);
        part.first += sizes.items[i];
        part.count -= sizes.items[i];
    }
    part.is_judged = true;
    if (sizes.count && part.count > 1)
        explore(search, part, refused | 1U << bud);
    bool has_split = sizes.count > 0;
    arena_release(&arena);
    return has_split;
}

/* Proposes the group at its best length. `refused` has a bit for each bud that leads nowhere. */
static void explore(Search *search, Group group, uint32_t refused)
{
    search->groups++;
    for (uint32_t i = group.first; i < group.first + group.count; i++)
        search->group_of[search->entries[i]] = search->groups;
    Proposal best = {.entries = search->entries + group.first, .entry_count = group.count};
    for (bool is_open = !is_mere_tail(search, &group); is_open && search->steps_left > 0;) {
        int64_t gain = guess_gain(search, &group);
        group.is_judged = true;
        if (gain > best.gain) {
            best.gain = gain;
            best.node_count = group.node_count;
        }
        uint32_t bud = group.node_count < MOST_NODES ? next_bud(search, &group, refused) : NO_INDEX;
        bool any = false;
        if (bud == NO_INDEX)
            break;
        if (find_keys(search, &group, bud, &any)) {
            grow(search, &group, bud);
            refused = 0;
            is_open = group.node_count != LONGEST_UNANCHORED || !is_mere_tail(search, &group);
        } else {
            is_open = !any || !split(search, &group, bud, refused);
            refused |= 1U << bud;
        }
    }
    if (!best.gain)
        return;
    best.buds = arena_copy(search->arena, search->path, best.node_count - 1, sizeof(Bud));
    VECTOR_PUSH(search->arena, &search->proposals, best);
}

static void explore_shape(Search *search, IndexList items)
{
    search->entries = ARENA_NEW(search->arena, uint32_t, items.count);
    search->shoots = ARENA_NEW(&search->scratch, Shoot, items.count);
    Group all = {0};
    for (size_t i = 0; i < items.count; i++) {
        if (search->mode.takes_cleanups && !chart_host(search->chart, items.items[i])->has_pads)
            continue;
        Shoot *shoot = &search->shoots[all.count++];
        const Item *item = chart_item(search->chart, items.items[i]);
        VECTOR_PUSH(&search->scratch, &shoot->items, items.items[i]);
        shoot->key = item_key(search, shoot, item, 0);
        shoot->items.count = 0;
        take(search, shoot, items.items[i]);
    }
    IndexList sizes = sort_by_key(search, &search->scratch, &all);
    for (uint32_t i = 0, first = 0; i < sizes.count; first += sizes.items[i++]) {
        Group group = {.first = first, .count = sizes.items[i]};
        search->steps_left += (int64_t)group.count * STEPS_PER_ITEM;
        add_buds(search, &group, false);
        explore(search, group, 0);
    }
    arena_release(&search->scratch);
}

ProposalList search_regions(Chart *chart, Arena *arena)
{
    Arena scratch = {0};
    Search search = {.chart = chart,
                     .arena = arena,
                     .earlier = ARENA_NEW(&scratch, uint32_t, chart->items.count),
                     .group_of = ARENA_NEW(&scratch, uint32_t, chart->items.count)};
    memset(search.earlier, 0xff, chart->items.count * sizeof *search.earlier);
    Map by_shape = {0};
    VECTOR(IndexList) shapes = {0};
    for (uint32_t i = 0; i < chart->items.count; i++) {
        const Item *item = chart_item(chart, i);
        if (item->link_count == 1 && chart_item(chart, item->links->target)->entries == 1)
            search.earlier[item->links->target] = i;
        if (item->shape == NO_INDEX || item->kind == ITEM_PHI || item->kind == ITEM_PAD ||
            item->kind == ITEM_RESUME || !item->link_count)
            continue;
        uint32_t place = map_get(&by_shape, item->shape);
        if (place >= shapes.count) {
            place = (uint32_t)shapes.count;
            map_put(&scratch, &by_shape, item->shape, place);
            VECTOR_PUSH(&scratch, &shapes, (IndexList){0});
        }
        VECTOR_PUSH(&scratch, &shapes.items[place], i);
    }
    static const Mode MODES[] = {{false, false}, {false, true}, {true, false}, {true, true}};
    for (size_t mode = 0; mode < COUNT_OF(MODES); mode++) {
        search.mode = MODES[mode];
        for (size_t i = 0; i < shapes.count; i++)
            if (shapes.items[i].count > 1)
                explore_shape(&search, shapes.items[i]);
    }
    arena_release(&scratch);
    return search.proposals;
}
