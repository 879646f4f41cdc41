/* Combinations are the independent sets of the graph of conflicts. */
#include "tune/search_space.h"

IndexList combination_copy(Arena *arena, IndexList combination)
{
    return (IndexList){
        .items = arena_copy(arena, combination.items, combination.count, sizeof(uint32_t)),
        .count = combination.count,
        .capacity = combination.count,
    };
}

bool combination_has(IndexList combination, uint32_t choice)
{
    for (size_t i = 0; i < combination.count; i++)
        if (combination.items[i] == choice)
            return true;
    return false;
}

SearchSpace space_create(Arena *arena, const SearchChoice *choices, size_t count)
{
    SearchSpace space = {ARENA_NEW(arena, IndexList, count), count};
    for (uint32_t choice = 0; choice < count; choice++) {
        for (size_t i = 0; i < choices[choice].conflicts.count; i++) {
            uint32_t other = choices[choice].conflicts.items[i];
            if (other == choice || combination_has(space.conflicts[choice], other))
                continue;
            VECTOR_PUSH(arena, &space.conflicts[choice], other);
            VECTOR_PUSH(arena, &space.conflicts[other], choice);
        }
    }
    return space;
}

static bool conflicts_with_any(const SearchSpace *space, uint32_t choice, IndexList combination)
{
    for (size_t i = 0; i < combination.count; i++)
        if (combination_has(space->conflicts[choice], combination.items[i]))
            return true;
    return false;
}

bool space_enumerate(const SearchSpace *space, Arena *arena, size_t most, CombinationList *all)
{
    *all = (CombinationList){0};
    VECTOR_PUSH(arena, all, (IndexList){0});
    for (uint32_t choice = 0; choice < space->count; choice++) {
        size_t without_choice = all->count;
        for (size_t i = 0; i < without_choice; i++) {
            if (conflicts_with_any(space, choice, all->items[i]))
                continue;
            if (all->count == most)
                return false;
            IndexList extended = combination_copy(arena, all->items[i]);
            VECTOR_PUSH(arena, &extended, choice);
            VECTOR_PUSH(arena, all, extended);
        }
    }
    return true;
}

typedef struct {
    const SearchSpace *space;
    const double *costs;
    bool *taken;
    double *displaced; /* for each choice, the cost of the taken ones that it conflicts with */
} Exchange;

static void set_taken(Exchange *exchange, uint32_t choice, bool taken)
{
    if (exchange->taken[choice] == taken)
        return;
    exchange->taken[choice] = taken;
    IndexList conflicts = exchange->space->conflicts[choice];
    for (size_t i = 0; i < conflicts.count; i++)
        exchange->displaced[conflicts.items[i]] += (taken ? 1 : -1) * exchange->costs[choice];
}

/* The choice that saves most by replacing those that it conflicts with, or NO_INDEX. */
static uint32_t best_exchange(const Exchange *exchange)
{
    uint32_t best = NO_INDEX;
    double best_saving = 1e-9; /* above rounding errors, which could make equal choices alternate */
    for (uint32_t choice = 0; choice < exchange->space->count; choice++) {
        double saving = exchange->displaced[choice] - exchange->costs[choice];
        if (!exchange->taken[choice] && saving > best_saving) {
            best = choice;
            best_saving = saving;
        }
    }
    return best;
}

IndexList space_cheapest(const SearchSpace *space, Arena *arena, const double *costs)
{
    Exchange exchange = {space, costs, ARENA_NEW(arena, bool, space->count),
                         ARENA_NEW(arena, double, space->count)};
    for (uint32_t choice; (choice = best_exchange(&exchange)) != NO_INDEX;) {
        for (size_t i = 0; i < space->conflicts[choice].count; i++)
            set_taken(&exchange, space->conflicts[choice].items[i], false);
        set_taken(&exchange, choice, true);
    }
    IndexList combination = {0};
    for (uint32_t choice = 0; choice < space->count; choice++)
        if (exchange.taken[choice])
            VECTOR_PUSH(arena, &combination, choice);
    return combination;
}
