/* The exact aligner: Needleman-Wunsch in N dimensions, after Saito et al., "Multiple Function
 * Merging for Code Size Reduction".
 *
 * A cell stands for a prefix of each member. A move consumes the last step of any set of members
 * whose last steps have one shape, so a subset may share a row. Time and memory are proportional
 * to the product of the lengths.
 */
#include "merge/align.h"

/* A move is a byte with one bit for each member. */
enum {
    MAX_MEMBERS = 8,
};

typedef struct {
    const Body *const *bodies;
    uint32_t count;
    size_t strides[MAX_MEMBERS];
    int32_t *scores;
    uint8_t *moves;
} Table;

static size_t cell_before(const Table *table, size_t cell, unsigned move)
{
    for (uint32_t i = 0; i < table->count; i++)
        cell -= move >> i & 1U ? table->strides[i] : 0;
    return cell;
}

static const Step *last_step(const Table *table, const size_t *lengths, uint32_t member)
{
    return lengths[member] ? &table->bodies[member]->steps.items[lengths[member] - 1] : NULL;
}

static void fill_cell(const Table *table, size_t cell, const size_t *lengths)
{
    table->scores[cell] = -1;
    for (uint32_t first = 0; first < table->count; first++) {
        const Step *step = last_step(table, lengths, first);
        unsigned alike = 0;
        for (uint32_t i = first + 1; step && i < table->count; i++)
            if (lengths[i] && last_step(table, lengths, i)->shape == step->shape)
                alike |= 1U << i;
        for (unsigned others = alike; step; others = (others - 1) & alike) {
            unsigned move = others | 1U << first;
            int32_t score = table->scores[cell_before(table, cell, move)] +
                            __builtin_popcount(others) * align_step_weight(step);
            if (score > table->scores[cell]) {
                table->scores[cell] = score;
                table->moves[cell] = (uint8_t)move;
            }
            if (!others)
                break;
        }
    }
}

/* Rows are numbered from the last to the first. */
static void trace_back(Arena *arena, const Table *table, size_t cell, Alignment *alignment)
{
    size_t lengths[MAX_MEMBERS];
    uint32_t *rows[MAX_MEMBERS];
    for (uint32_t i = 0; i < table->count; i++) {
        lengths[i] = table->bodies[i]->steps.count;
        rows[i] = ARENA_NEW(arena, uint32_t, lengths[i]);
        VECTOR_PUSH(arena, &alignment->members, (Aligned){table->bodies[i], rows[i]});
    }
    for (; cell; cell = cell_before(table, cell, table->moves[cell])) {
        AlignedRow row = {0};
        for (uint32_t i = 0; i < table->count; i++) {
            if (!(table->moves[cell] >> i & 1U))
                continue;
            if (!row.step)
                row = (AlignedRow){.body = table->bodies[i], .step = last_step(table, lengths, i)};
            rows[i][--lengths[i]] = (uint32_t)alignment->rows.count;
        }
        VECTOR_PUSH(arena, &alignment->rows, row);
    }
    for (uint32_t row = (uint32_t)alignment->rows.count; row > 0; row--)
        VECTOR_PUSH(arena, &alignment->order, row - 1);
}

bool align_exact(Arena *arena, const Body *const *bodies, uint32_t count, uint64_t max_cells,
                 Alignment *alignment)
{
    if (count > MAX_MEMBERS)
        return false;
    Table table = {.bodies = bodies, .count = count};
    size_t cells = 1;
    for (uint32_t i = 0; i < count; i++) {
        table.strides[i] = cells;
        if (bodies[i]->steps.count + 1 > max_cells / cells)
            return false;
        cells *= bodies[i]->steps.count + 1;
    }

    Arena scratch = {0};
    table.scores = ARENA_NEW(&scratch, int32_t, cells);
    table.moves = ARENA_NEW(&scratch, uint8_t, cells);
    size_t lengths[MAX_MEMBERS] = {0};
    for (size_t cell = 1; cell < cells; cell++) {
        for (uint32_t i = 0; i < count && ++lengths[i] > bodies[i]->steps.count; i++)
            lengths[i] = 0;
        fill_cell(&table, cell, lengths);
    }
    *alignment = (Alignment){0};
    trace_back(arena, &table, cells - 1, alignment);
    arena_release(&scratch);
    return true;
}
