#include "region/select.h"

#include "region/search.h"

#include <stdlib.h>

enum {
    /* Estimates err by more than this, so a smaller gain is not worth compiling for. */
    LEAST_GAIN = 8,
};

typedef struct {
    Chart *chart;
    Arena *arena;
    ProposalList heap;
    PatternList chosen;
} Selection;

static bool outranks(const Proposal *a, const Proposal *b)
{
    return a->gain > b->gain;
}

static void sift_down(ProposalList *heap, size_t at)
{
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && outranks(&heap->items[child + 1], &heap->items[child]);
        if (!outranks(&heap->items[child], &heap->items[at]))
            return;
        Proposal swapped = heap->items[at];
        heap->items[at] = heap->items[child];
        heap->items[child] = swapped;
    }
}

static int compare_indices(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void set_taken(const Chart *chart, const Extent *extent, bool is_taken)
{
    for (uint32_t i = 0; i < extent->node_count; i++)
        chart_item(chart, extent->nodes[i].item)->is_taken = is_taken;
}

typedef VECTOR(const Extent *) ExtentList;

/* The proposal's legal extents that overlap neither a chosen one nor each other. */
static ExtentList free_extents(Chart *chart, Arena *arena, const Proposal *proposal)
{
    uint32_t *entries =
        arena_copy(arena, proposal->entries, proposal->entry_count, sizeof *entries);
    qsort(entries, proposal->entry_count, sizeof *entries, compare_indices);
    ExtentList extents = {0};
    for (uint32_t i = 0; i < proposal->entry_count; i++) {
        uint32_t items[MOST_NODES];
        if (chart_item(chart, entries[i])->is_taken)
            continue;
        search_replay(chart, proposal, entries[i], items);
        bool is_free = true;
        for (uint32_t j = 0; is_free && j < proposal->node_count; j++)
            is_free = !chart_item(chart, items[j])->is_taken;
        Extent extent;
        if (!is_free || !extent_describe(chart, arena, items, proposal->node_count, &extent) ||
            !extent_keeps_unwinding(chart, &extent))
            continue;
        set_taken(chart, &extent, true);
        VECTOR_PUSH(arena, &extents, arena_copy(arena, &extent, 1, sizeof extent));
    }
    for (size_t i = 0; i < extents.count; i++)
        set_taken(chart, extents.items[i], false);
    return extents;
}

/* Keeps those that match the structure which a majority vote finds, or else the first's. */
static void keep_matching(const Chart *chart, ExtentList *extents)
{
    const Extent *model = NULL;
    size_t lead = 0;
    for (size_t i = 0; i < extents->count; i++) {
        model = lead ? model : extents->items[i];
        lead = extent_matches(chart, model, extents->items[i]) ? lead + 1 : lead - 1;
    }
    model = lead > 1 || !extents->count ? model : extents->items[0];
    size_t kept = 0;
    for (size_t i = 0; i < extents->count; i++)
        if (extent_matches(chart, model, extents->items[i]))
            extents->items[kept++] = extents->items[i];
    extents->count = MIN(kept, chart->shrinker->options->max_group);
}

/* Describes the pattern's extents again, in the arena that lasts. */
static void choose(Selection *selection, const Proposal *proposal, const Pattern *draft)
{
    const Extent **extents = ARENA_NEW(selection->arena, const Extent *, draft->extent_count);
    for (uint32_t i = 0; i < draft->extent_count; i++) {
        uint32_t items[MOST_NODES];
        Extent *extent = ARENA_NEW(selection->arena, Extent, 1);
        search_replay(selection->chart, proposal, draft->extents[i]->nodes[0].item, items);
        extent_describe(selection->chart, selection->arena, items, proposal->node_count, extent);
        set_taken(selection->chart, extent, true);
        extents[i] = extent;
    }
    Pattern pattern;
    pattern_build(selection->chart, selection->arena, extents, draft->extent_count, &pattern);
    VECTOR_PUSH(selection->arena, &selection->chosen, pattern);
}

/* Gains only fall, so the top proposal is the best if it has kept its own. One that is chosen
 * stays for the extents that it left out. */
static void judge_top(Selection *selection)
{
    Chart *chart = selection->chart;
    ProposalList *heap = &selection->heap;
    Proposal *top = &heap->items[0];
    Arena arena = {0};
    ExtentList extents = free_extents(chart, &arena, top);
    keep_matching(chart, &extents);
    Pattern pattern;
    bool is_forced = chart->shrinker->options->force;
    if (!pattern_choose(chart, &arena, extents.items, (uint32_t)extents.count, &pattern) ||
        (!is_forced && pattern.gain < LEAST_GAIN))
        *top = heap->items[--heap->count];
    else if (is_forced || pattern.gain >= top->gain)
        choose(selection, top, &pattern);
    else
        top->gain = pattern.gain;
    sift_down(heap, 0);
    arena_release(&arena);
}

PatternList select_patterns(Chart *chart, Arena *arena)
{
    Arena scratch = {0};
    Selection selection = {.chart = chart, .arena = arena, .heap = search_regions(chart, &scratch)};
    for (size_t i = selection.heap.count / 2; i-- > 0;)
        sift_down(&selection.heap, i);
    while (selection.heap.count)
        judge_top(&selection);
    arena_release(&scratch);
    return selection.chosen;
}
