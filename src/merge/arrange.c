/* A loose alignment says which parts of the newcomer face which rows, and each stage repairs
 * one kind of misfit within that. Putting all bodies in a canonical order instead would let one
 * difference between two members reshuffle much that they have in common.
 */
#include "merge/arrange.h"

#include "merge/arrangement.h"

enum {
    /* Short functions may share nothing as they are written, and all once rearranged. */
    MOST_HOPEFUL_CELLS = 32 * 32,
};

static Arrangement arrangement_of(Arena *arena, KeyTable *keys, const Alignment *alignment,
                                  const Body *body, const Placement *placement)
{
    uint32_t *places = ARENA_NEW(arena, uint32_t, alignment->rows.count);
    for (uint32_t i = 0; i < alignment->order.count; i++)
        places[alignment->order.items[i]] = i;
    uint32_t *origins = ARENA_NEW(arena, uint32_t, body->steps.count);
    for (uint32_t i = 0; i < body->steps.count; i++)
        origins[i] = i;
    uint32_t *rows = arena_copy(arena, placement->rows, body->steps.count, sizeof *rows);
    return (Arrangement){arena, keys, alignment, places, *body, rows, origins};
}

static int64_t arrange_within_blocks(Arrangement *arrangement)
{
    arrange_conditions(arrangement);
    arrange_steps(arrangement);
    arrange_operands(arrangement);
    return arrangement_fit(arrangement);
}

bool arrange_body(Arena *arena, KeyTable *keys, const Alignment *alignment, const Body *body,
                  const Placement *placement, Arranged *arranged)
{
    if (placement->score <= 0 && alignment->order.count * body->steps.count > MOST_HOPEFUL_CELLS)
        return false;
    Arrangement moved = arrangement_of(arena, keys, alignment, body, placement);
    int64_t written_fit = arrangement_fit(&moved);
    align_loosely(alignment, body, moved.rows);
    Arrangement best = arrangement_copy(&moved);
    int64_t best_fit = arrange_within_blocks(&best);
    if (arrange_blocks(&moved)) {
        int64_t moved_fit = arrange_within_blocks(&moved);
        if (moved_fit > best_fit) {
            best = moved;
            best_fit = moved_fit;
        }
    }
    if (best_fit <= written_fit)
        return false;
    best.body.structure = NO_INDEX;
    *arranged = (Arranged){
        .body = arena_copy(arena, &best.body, 1, sizeof(Body)),
        .placement = {.rows = best.rows, .score = placement->score + best_fit - written_fit},
        .origins = best.origins};
    return true;
}
