/* The aligner keeps both sides in order, so of two arms that the members lay out the other way
 * round it can share only one. The order of blocks means nothing, so each block that found few rows
 * is moved to face the free block of the group that it resembles most.
 */
#include "merge/arrangement.h"

#include <stdlib.h>

enum {
    /* Blocks are compared by this many steps, and with this many free blocks on either side. */
    COMPARED_STEPS = 32,
    REACH = 32,
    /* A block that shares less, such as a bare jump, goes wherever its neighbour does. */
    LEAST_GAIN_BYTES = 6,
};

typedef struct {
    uint32_t first;
    uint32_t end;
    int32_t shared; /* the weight of the steps that have rows */
    bool is_loose;
    uint32_t place; /* in the alignment's order; NO_INDEX to follow the block before */
} Block;

typedef VECTOR(Block) BlockList;

static BlockList find_blocks(const Arrangement *arrangement)
{
    BlockList blocks = {0};
    Block block = {.place = NO_INDEX};
    int32_t weight = 0;
    for (uint32_t at = 0; at < arrangement->body.steps.count; at++) {
        const Step *step = &arrangement->body.steps.items[at];
        weight += align_step_weight(step);
        if (arrangement->rows[at] != NO_INDEX) {
            block.shared += align_step_weight(step);
            block.place = MIN(block.place, arrangement->places[arrangement->rows[at]]);
        }
        if (!step->ends_block)
            continue;
        block.end = at + 1;
        block.is_loose = block.first > 0 && block.shared * 2 < weight;
        VECTOR_PUSH(arrangement->arena, &blocks, block);
        block = (Block){.first = at + 1, .place = NO_INDEX};
        weight = 0;
    }
    return blocks;
}

static bool *find_taken_rows(const Arrangement *arrangement, const BlockList *blocks)
{
    bool *taken = ARENA_NEW(arrangement->arena, bool, arrangement->alignment->rows.count);
    for (const Block *block = blocks->items; block < blocks->items + blocks->count; block++)
        for (uint32_t at = block->first; !block->is_loose && at < block->end; at++)
            if (arrangement->rows[at] != NO_INDEX)
                taken[arrangement->rows[at]] = true;
    return taken;
}

/* The places of the rows that start a block and are followed by a free row. */
static IndexList find_free_labels(const Arrangement *arrangement, const bool *taken)
{
    const Alignment *alignment = arrangement->alignment;
    IndexList labels = {0};
    for (uint32_t place = 1; place < alignment->order.count; place++) {
        const AlignedRow *row = &alignment->rows.items[alignment->order.items[place]];
        if (row->step->kind == STEP_LABEL &&
            !taken[row->rows[row->step - row->body->steps.items + 1]])
            VECTOR_PUSH(arrangement->arena, &labels, place);
    }
    return labels;
}

static bool have_same_constants(const Step *a, const Step *b)
{
    for (uint32_t i = 0; i < a->operand_count; i++)
        if (a->operands[i].constant != b->operands[i].constant)
            return false;
    return true;
}

/* The weight of the block's steps that find a free row of their shape, in any order. */
static int32_t resemblance(const Arrangement *arrangement, const Block *block, uint32_t place,
                           const bool *taken)
{
    const Alignment *alignment = arrangement->alignment;
    const AlignedRow *label = &alignment->rows.items[alignment->order.items[place]];
    const uint32_t *rows = label->rows + (label->step - label->body->steps.items);
    const Step *own = arrangement->body.steps.items + block->first;
    uint32_t count = MIN(block->end - block->first, (uint32_t)COMPARED_STEPS);
    uint32_t used = 0;
    int32_t weight = 0;
    for (uint32_t i = 0; i < COMPARED_STEPS && (!i || !label->step[i - 1].ends_block); i++) {
        uint32_t j = taken[rows[i]] ? count : 0;
        while (j < count && (used >> j & 1U || own[j].shape != label->step[i].shape))
            j++;
        if (j == count)
            continue;
        used |= 1U << j;
        weight +=
            align_step_weight(&own[j]) / (have_same_constants(&own[j], &label->step[i]) ? 1 : 2);
    }
    return weight;
}

/* Looks around `near`, and takes the label that it finds off the list. */
static void find_better_place(const Arrangement *arrangement, Block *block, uint32_t near,
                              IndexList *labels, const bool *taken)
{
    size_t middle = 0;
    while (middle < labels->count && labels->items[middle] < near)
        middle++;
    size_t best = labels->count;
    int32_t most = block->shared + LEAST_GAIN_BYTES;
    for (size_t i = middle - MIN(middle, (size_t)REACH); i < MIN(middle + REACH, labels->count);
         i++) {
        int32_t weight = resemblance(arrangement, block, labels->items[i], taken);
        if (weight > most) {
            most = weight;
            best = i;
        }
    }
    if (best == labels->count)
        return;
    block->place = labels->items[best];
    labels->count--;
    memmove(&labels->items[best], &labels->items[best + 1],
            (labels->count - best) * sizeof(uint32_t));
}

static int compare_blocks(const void *left, const void *right)
{
    const Block *a = left;
    const Block *b = right;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(a->first, b->first);
}

bool arrange_blocks(Arrangement *arrangement)
{
    BlockList blocks = find_blocks(arrangement);
    if (blocks.count < 2)
        return false;
    const bool *taken = find_taken_rows(arrangement, &blocks);
    IndexList labels = find_free_labels(arrangement, taken);
    bool is_out_of_order = false;
    uint32_t near = 0;
    blocks.items[0].place = 0; /* the entry stays first */
    for (Block *block = blocks.items + 1; block < blocks.items + blocks.count; block++) {
        near = block->place == NO_INDEX ? near : block->place;
        if (block->is_loose)
            find_better_place(arrangement, block, near, &labels, taken);
        if (block->place == NO_INDEX)
            block->place = block[-1].place;
        is_out_of_order |= block->place < block[-1].place;
    }
    if (!is_out_of_order)
        return false;

    qsort(blocks.items, blocks.count, sizeof(Block), compare_blocks);
    IndexList order = {0};
    for (size_t i = 0; i < blocks.count; i++)
        for (uint32_t at = blocks.items[i].first; at < blocks.items[i].end; at++)
            VECTOR_PUSH(arrangement->arena, &order, at);
    arrangement_permute(arrangement, order.items);
    align_loosely(arrangement->alignment, &arrangement->body, arrangement->rows);
    return true;
}
