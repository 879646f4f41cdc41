/* Markers let the code generator overlay slots, but a wrong one destroys a live slot. Members that
 * share a row rarely have the same markers before it, so lives are lengthened to fit:
 *
 *   - A start is kept if any member needs it. It does no harm to one whose slot is dead there.
 *   - An end is kept only if the slot is dead there for every member.
 *
 * If a start would hit a live slot, that slot gets no markers and lives throughout the function.
 */
#include "merge/lifetimes.h"

enum {
    BITS_PER_WORD = 64,
};

/* For one member: the slots that may be live at each step, after that step's markers. */
typedef struct {
    uint64_t *bits;
    size_t words;
    Map places; /* variable to bit */
} Liveness;

static uint32_t marked_variable(const Member *member, const Step *step, uint32_t marker)
{
    return member->variables[step->markers[marker].slot];
}

static bool flow_into(const Liveness *liveness, const Member *member, size_t from, size_t to)
{
    const Step *step = &member->body->steps.items[to];
    bool changed = false;
    for (size_t word = 0; word < liveness->words; word++) {
        uint64_t live = liveness->bits[from * liveness->words + word];
        for (uint32_t i = 0; i < step->marker_count; i++) {
            uint32_t bit = map_get(&liveness->places, marked_variable(member, step, i));
            uint64_t mask = (uint64_t)(bit / BITS_PER_WORD == word) << bit % BITS_PER_WORD;
            live = step->markers[i].starts ? live | mask : live & ~mask;
        }
        uint64_t *known = &liveness->bits[to * liveness->words + word];
        changed |= (live & ~*known) != 0;
        *known |= live;
    }
    return changed;
}

static Liveness find_liveness(Arena *arena, Plan *plan, const Member *member)
{
    const Body *body = member->body;
    Liveness liveness = {0};
    for (size_t i = 0; i < body->locals.count; i++) {
        if (body->locals.items[i].kind != LOCAL_SLOT)
            continue;
        map_put(arena, &liveness.places, member->variables[i], (uint32_t)liveness.places.count);
        plan->variables.items[member->variables[i]].keeps_markers &=
            body->locals.items[i].has_lifetime;
    }
    liveness.words = (liveness.places.count + BITS_PER_WORD - 1) / BITS_PER_WORD;
    liveness.bits = ARENA_NEW(arena, uint64_t, body->steps.count *liveness.words);
    for (bool again = liveness.words > 0; again;) {
        again = false;
        for (size_t at = 0; at < body->steps.count; at++) {
            const Step *step = &body->steps.items[at];
            if (!step->ends_block)
                flow_into(&liveness, member, at, at + 1);
            for (uint32_t i = 0; i < step->edge_count; i++)
                again |= flow_into(&liveness, member, at, step->edges[i].target) &&
                         step->edges[i].target <= at;
        }
    }
    return liveness;
}

static bool may_be_live(const Liveness *liveness, size_t step, uint32_t variable)
{
    uint32_t bit = map_get(&liveness->places, variable);
    return bit != NO_INDEX &&
           liveness->bits[step * liveness->words + bit / BITS_PER_WORD] >> bit % BITS_PER_WORD & 1U;
}

static bool has_marker(const Member *member, const Step *step, uint32_t variable)
{
    for (uint32_t i = 0; i < step->marker_count; i++)
        if (marked_variable(member, step, i) == variable)
            return true;
    return false;
}

static void place_marker(Plan *plan, Row *row, uint32_t variable, const Liveness *liveness)
{
    bool starts = false;
    bool carries_on = false;
    for (size_t i = 0; i < row->entries.count; i++) {
        const Entry *entry = &row->entries.items[i];
        const Member *member = &plan->members[entry->member];
        if (!may_be_live(&liveness[entry->member],
                         (size_t)(entry->step - member->body->steps.items), variable))
            continue;
        /* Live after a marker of its own, so the last of those is a start. */
        bool own_start = has_marker(member, entry->step, variable);
        starts |= own_start;
        carries_on |= !own_start;
    }
    if (starts && carries_on)
        plan->variables.items[variable].keeps_markers = false;
    else if (!carries_on)
        VECTOR_PUSH(plan->arena, &row->markers, (Marker){variable, starts});
}

void lifetimes_place(Plan *plan)
{
    Arena scratch = {0};
    for (size_t i = 0; i < plan->variables.count; i++)
        plan->variables.items[i].keeps_markers = plan->variables.items[i].is_slot;
    Liveness *liveness = ARENA_NEW(&scratch, Liveness, plan->member_count);
    for (uint32_t i = 0; i < plan->member_count; i++)
        liveness[i] = find_liveness(&scratch, plan, &plan->members[i]);

    size_t *last_row = ARENA_NEW(&scratch, size_t, plan->variables.count);
    for (size_t at = 0; at < plan->order.count; at++) {
        Row *row = &plan->rows[plan->order.items[at]];
        for (size_t i = 0; i < row->entries.count; i++) {
            const Entry *entry = &row->entries.items[i];
            for (uint32_t marker = 0; marker < entry->step->marker_count; marker++) {
                uint32_t variable =
                    marked_variable(&plan->members[entry->member], entry->step, marker);
                if (last_row[variable] != at + 1)
                    place_marker(plan, row, variable, liveness);
                last_row[variable] = at + 1;
            }
        }
    }
    arena_release(&scratch);
}
