#include "tune/sampler.h"

#include "tune/choices.h"
#include "tune/variant.h"

#include <stdlib.h>

enum {
    FEWEST_COMBINED = 2,
    /* With more, a timing says too little about each. */
    MOST_COMBINED = 4,
    /* Misses the last of a thousand combinations with a chance of about e^-10. */
    MOST_DRAWS = 30000,
};

typedef struct {
    uint32_t choice;
    uint32_t place_in_site;
    double work_percent;
} Single;

static int compare_singles(const void *left, const void *right)
{
    const Single *a = left;
    const Single *b = right;
    int order = COMPARE(a->place_in_site, b->place_in_site);
    if (!order)
        order = COMPARE(b->work_percent, a->work_percent);
    return order ? order : COMPARE(a->choice, b->choice);
}

Sampler sampler_create(Arena *arena, const Workspace *workspace)
{
    Sampler sampler = {.arena = arena, .workspace = workspace};
    size_t count = workspace->choices.count;
    Single *singles = ARENA_NEW(arena, Single, count);
    Map latest_place = {0};
    for (uint32_t i = 0; i < count; i++) {
        const Choice *choice = &workspace->choices.items[i];
        uint64_t site = choice_site_key(choice);
        uint32_t latest = map_get(&latest_place, site);
        singles[i] =
            (Single){i, latest == NO_INDEX ? 0 : latest + 1, choice_number(choice, "work_percent")};
        map_put(arena, &latest_place, site, singles[i].place_in_site);
        VECTOR_PUSH(arena, &sampler.combinable, i);
    }
    qsort(singles, count, sizeof *singles, compare_singles);
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(arena, &sampler.singles, singles[i].choice);
    return sampler;
}

static size_t draw_below(Sampler *sampler, size_t limit)
{
    return (size_t)(random_uniform(&sampler->random) * (double)limit);
}

/* Leaves out what conflicts, so it may give fewer than it set out to. */
static void draw_combination(Sampler *sampler, IndexList *choices)
{
    size_t size = FEWEST_COMBINED + draw_below(sampler, MOST_COMBINED - FEWEST_COMBINED + 1);
    choices->count = 0;
    for (size_t i = 0; i < size; i++) {
        uint32_t choice = sampler->combinable.items[draw_below(sampler, sampler->combinable.count)];
        if (!choices_conflict(sampler->workspace, *choices, choice))
            choices_insert(sampler->arena, choices, choice);
    }
}

bool sampler_draw(Sampler *sampler, IndexList *choices)
{
    *choices = (IndexList){0};
    if (sampler->next_single < sampler->singles.count) {
        uint32_t choice = sampler->singles.items[sampler->next_single++];
        VECTOR_PUSH(sampler->arena, choices, choice);
        return true;
    }
    for (size_t draw = 0; sampler->combinable.count && draw < MOST_DRAWS; draw++) {
        draw_combination(sampler, choices);
        uint64_t key = variant_key(*choices);
        if (choices->count >= FEWEST_COMBINED && map_get(&sampler->drawn, key) == NO_INDEX) {
            map_put(sampler->arena, &sampler->drawn, key, 0);
            return true;
        }
    }
    return false;
}

void sampler_avoid(Sampler *sampler, uint32_t choice)
{
    size_t kept = 0;
    for (size_t i = 0; i < sampler->combinable.count; i++)
        if (sampler->combinable.items[i] != choice)
            sampler->combinable.items[kept++] = sampler->combinable.items[i];
    sampler->combinable.count = kept;
}
