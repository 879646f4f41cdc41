/* Markers let the code generator overlay slots, but a wrong one makes a live slot dead. A slot
 * keeps its markers only if every member that uses it meets, on its own path, exactly the markers
 * that it had. Otherwise it has none, and lives throughout the function.
 */
#include "merge/lifetimes.h"

enum {
    /* Longer runs of markers for one slot are not compared. */
    MAX_PATTERN = 1 << 16,
};

static uint64_t use_key(const Member *member, uint32_t variable)
{
    return (uint64_t)member->leader << 32U | variable;
}

static uint32_t slot_variable(const Plan *plan, const Entry *entry, uint32_t marker)
{
    return plan->members[entry->member].variables[entry->step->markers[marker].slot];
}

/* The starts and ends of one slot before a step, as the bits after a leading 1. */
static uint32_t pattern_of(const Plan *plan, const Entry *entry, uint32_t variable)
{
    uint32_t pattern = 1;
    for (uint32_t i = 0; i < entry->step->marker_count && pattern < MAX_PATTERN; i++)
        if (slot_variable(plan, entry, i) == variable)
            pattern = pattern << 1U | entry->step->markers[i].starts;
    return pattern;
}

static void place_for_slot(Plan *plan, Row *row, const Entry *first, uint32_t variable,
                           const Map *users)
{
    uint32_t pattern = pattern_of(plan, first, variable);
    bool agreed = pattern < MAX_PATTERN;
    for (size_t i = 0; agreed && i < row->entries.count; i++) {
        const Entry *entry = &row->entries.items[i];
        if (map_get(users, use_key(&plan->members[entry->member], variable)) != NO_INDEX)
            agreed = pattern_of(plan, entry, variable) == pattern;
    }
    plan->variables.items[variable].keeps_markers &= agreed;
    for (uint32_t i = 0; i < first->step->marker_count; i++)
        if (slot_variable(plan, first, i) == variable)
            VECTOR_PUSH(plan->arena, &row->markers,
                        (Marker){variable, first->step->markers[i].starts});
}

void lifetimes_place(Plan *plan)
{
    Map users = {0};
    for (size_t i = 0; i < plan->variables.count; i++)
        plan->variables.items[i].keeps_markers = plan->variables.items[i].is_slot;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        const Member *member = &plan->members[i];
        for (size_t at = 0; at < member->body->locals.count; at++) {
            const Local *local = &member->body->locals.items[at];
            if (local->kind != LOCAL_SLOT)
                continue;
            map_put(plan->arena, &users, use_key(member, member->variables[at]), 0);
            plan->variables.items[member->variables[at]].keeps_markers &= local->has_lifetime;
        }
    }

    size_t *last_row = ARENA_NEW(plan->arena, size_t, plan->variables.count);
    for (size_t at = 0; at < plan->order.count; at++) {
        Row *row = &plan->rows[plan->order.items[at]];
        for (size_t i = 0; i < row->entries.count; i++) {
            const Entry *entry = &row->entries.items[i];
            for (uint32_t marker = 0; marker < entry->step->marker_count; marker++) {
                uint32_t variable = slot_variable(plan, entry, marker);
                if (last_row[variable] != at + 1)
                    place_for_slot(plan, row, entry, variable, &users);
                last_row[variable] = at + 1;
            }
        }
    }
}
