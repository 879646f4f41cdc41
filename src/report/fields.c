#include "report/fields.h"

#include "support/arena.h"

#include <stdlib.h>

typedef struct {
    Rank rank;
    size_t place;
} Ranked;

static int best_first(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    for (size_t i = 0; i < COUNT_OF(a->rank.scores); i++)
        if (a->rank.scores[i] != b->rank.scores[i])
            return COMPARE(b->rank.scores[i], a->rank.scores[i]);
    return COMPARE(a->place, b->place);
}

json_t *fields_rank(const json_t *list, Rank (*rank_of)(const json_t *item))
{
    Arena scratch = {0};
    size_t count = json_array_size(list);
    Ranked *ranked = ARENA_NEW(&scratch, Ranked, count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = (Ranked){rank_of(json_array_get(list, i)), i};
    qsort(ranked, count, sizeof *ranked, best_first);
    json_t *sorted = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append(sorted, json_array_get(list, ranked[i].place));
    arena_release(&scratch);
    return sorted;
}

Rank fields_by_saving(const json_t *change)
{
    return (Rank){{field_number(change, "bytes_before") - field_number(change, "bytes_after")}};
}
