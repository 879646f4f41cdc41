/* List scheduling, led by the group: walks the rows that face a stretch of a block, and gives each
 * the step that suits it best among those that may come next. The new order is kept if it fits
 * better than the old one.
 */
#include "merge/arrangement.h"

#include "merge/dependence.h"

enum {
    /* A stretch that faces more rows than this resembles none of them. */
    MAX_ROWS = 4 * DEPENDENCE_MAX_STEPS,
};

/* Sets of the stretch's steps are bit masks. */
typedef struct {
    Arrangement *arrangement;
    uint32_t first;
    uint32_t count;
    uint32_t first_place; /* of the rows that it may use */
    uint32_t end_place;
    uint64_t follows[DEPENDENCE_MAX_STEPS];
    uint32_t last_chance[DEPENDENCE_MAX_STEPS]; /* the place after the last row of its shape */
    uint64_t waiting;
    uint32_t order[DEPENDENCE_MAX_STEPS];
    uint32_t ordered;
} Stretch;

static const Step *step_of(const Stretch *stretch, uint32_t index)
{
    return &stretch->arrangement->body.steps.items[stretch->first + index];
}

static uint32_t shape_at(const Stretch *stretch, uint32_t place)
{
    const Alignment *alignment = stretch->arrangement->alignment;
    return alignment->rows.items[alignment->order.items[place]].step->shape;
}

static int32_t operands_cost(const Stretch *stretch, const Step *step, uint32_t row)
{
    int32_t costs[2] = {0};
    bool commutes = step->spelling == SPELLING_COMMUTATIVE;
    for (uint32_t i = 0; i < step->operand_count; i++) {
        costs[0] += arrangement_operand_cost(stretch->arrangement, &step->operands[i], row, i);
        costs[1] += arrangement_operand_cost(stretch->arrangement, &step->operands[i], row,
                                             commutes ? 1 - i : i);
    }
    return MIN(costs[0], costs[1]);
}

static void schedule(Stretch *stretch, uint64_t steps)
{
    for (uint32_t i = 0; i < stretch->count; i++)
        if ((steps & stretch->waiting) >> i & 1U)
            stretch->order[stretch->ordered++] = stretch->first + i;
    stretch->waiting &= ~steps;
}

/* Waiting steps that will get no row, and wait for no step that still may. */
static uint64_t find_strays(const Stretch *stretch, uint32_t place)
{
    uint64_t strays = 0;
    for (uint32_t i = 0; i < stretch->count; i++)
        if (stretch->last_chance[i] <= place && !(stretch->follows[i] & stretch->waiting & ~strays))
            strays |= (uint64_t)1 << i;
    return strays & stretch->waiting;
}

static uint32_t choose_step(const Stretch *stretch, uint32_t place, uint64_t strays)
{
    uint32_t row = stretch->arrangement->alignment->order.items[place];
    uint32_t shape = shape_at(stretch, place);
    uint32_t best = NO_INDEX;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < stretch->count && least; i++) {
        if (!(stretch->waiting >> i & 1U) || step_of(stretch, i)->shape != shape ||
            stretch->follows[i] & stretch->waiting & ~strays)
            continue;
        int32_t cost = operands_cost(stretch, step_of(stretch, i), row);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

/* Strays wait for a place where the members part anyway, so that they add no fork of their own. */
static void follow_rows(Stretch *stretch)
{
    uint32_t *rows = stretch->arrangement->rows + stretch->first;
    for (uint32_t i = 0; i < stretch->count; i++) {
        rows[i] = NO_INDEX;
        stretch->waiting |= (uint64_t)1 << i;
        for (uint32_t place = stretch->first_place; place < stretch->end_place; place++)
            if (shape_at(stretch, place) == step_of(stretch, i)->shape)
                stretch->last_chance[i] = place + 1;
    }
    for (uint32_t place = stretch->first_place; place < stretch->end_place; place++) {
        uint64_t strays = find_strays(stretch, place);
        uint32_t chosen = choose_step(stretch, place, strays);
        if (chosen == NO_INDEX || stretch->follows[chosen] & strays)
            schedule(stretch, strays);
        if (chosen == NO_INDEX)
            continue;
        schedule(stretch, (uint64_t)1 << chosen);
        rows[chosen] = stretch->arrangement->alignment->order.items[place];
    }
    schedule(stretch, stretch->waiting);
}

/* `order` holds the stretch's steps, with one more on either side. */
static int32_t fit_in_order(const Stretch *stretch, const uint32_t *order)
{
    uint32_t after = order[stretch->count + 1];
    int32_t fit = arrangement_step_fit(stretch->arrangement, after, after + 1);
    for (uint32_t i = 0; i <= stretch->count; i++)
        fit += arrangement_step_fit(stretch->arrangement, order[i], order[i + 1]);
    return fit;
}

static bool fits_perfectly(const Stretch *stretch)
{
    const uint32_t *rows = stretch->arrangement->rows + stretch->first;
    for (uint32_t i = 0; i < stretch->count; i++)
        if (rows[i] == NO_INDEX || operands_cost(stretch, step_of(stretch, i), rows[i]))
            return false;
    return stretch->end_place - stretch->first_place == stretch->count;
}

/* Returns whether it changed `order`, which lists all of the body's steps. */
static bool reorder_stretch(Stretch *stretch, uint32_t *order)
{
    uint32_t *rows = stretch->arrangement->rows + stretch->first;
    uint32_t *own = order + stretch->first;
    if (stretch->end_place == stretch->first_place ||
        stretch->end_place - stretch->first_place > MAX_ROWS || fits_perfectly(stretch))
        return false;
    int32_t old_fit = fit_in_order(stretch, own - 1);
    uint32_t old_rows[DEPENDENCE_MAX_STEPS];
    memcpy(old_rows, rows, stretch->count * sizeof *rows);
    dependence_find(&stretch->arrangement->body, stretch->first, stretch->count, stretch->follows);
    follow_rows(stretch);
    memcpy(own, stretch->order, stretch->count * sizeof *own);
    if (fit_in_order(stretch, own - 1) > old_fit)
        return true;
    memcpy(rows, old_rows, stretch->count * sizeof *rows);
    for (uint32_t i = 0; i < stretch->count; i++)
        own[i] = stretch->first + i;
    return false;
}

void arrange_steps(Arrangement *arrangement)
{
    const Step *steps = arrangement->body.steps.items;
    const uint32_t *rows = arrangement->rows;
    uint32_t count = (uint32_t)arrangement->body.steps.count;
    uint32_t *order = ARENA_NEW(arrangement->arena, uint32_t, count);
    uint32_t *next_places = ARENA_NEW(arrangement->arena, uint32_t, count + 1);
    next_places[count] = (uint32_t)arrangement->alignment->order.count;
    for (uint32_t at = count; at-- > 0;) {
        order[at] = at;
        next_places[at] =
            rows[at] == NO_INDEX ? next_places[at + 1] : arrangement->places[rows[at]];
    }
    bool changed = false;
    uint32_t free_place = 0;
    for (uint32_t at = 0; at < count;) {
        uint32_t end = at;
        while (steps[end].kind != STEP_LABEL && !steps[end].ends_block &&
               end - at < DEPENDENCE_MAX_STEPS)
            end++;
        if (end > at)
            changed |= reorder_stretch(&(Stretch){.arrangement = arrangement,
                                                  .first = at,
                                                  .count = end - at,
                                                  .first_place = free_place,
                                                  .end_place = next_places[end]},
                                       order);
        for (end = MAX(end, at + 1); at < end; at++)
            if (rows[at] != NO_INDEX)
                free_place = MAX(free_place, arrangement->places[rows[at]] + 1);
    }
    if (changed)
        arrangement_permute(arrangement, order);
}
