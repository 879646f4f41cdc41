/* The progressive aligner: Needleman-Wunsch of one member against the rows of those before it.
 *
 * Gaps are affine, as in Gotoh's variant. Leaving a run of matches costs one dispatch however long
 * the difference lasts, so scattered single matches are not taken.
 */
#include "merge/align.h"

#include "merge/guess.h"

/* Two functions of 2,000 steps fill this, in about 10 ms. Longer ones get a diagonal band. */
enum {
    MAX_CELLS = 1 << 22,
    /* Members searched for one of the same structure. Groups are sorted, so twins are near. */
    TWIN_SEARCH_DEPTH = 16,
    UNREACHED = INT32_MIN / 2,
};

/* How the best path reached a cell, for each of the two states that it can be in. */
enum {
    MATCH_AFTER_MATCH = 1,
    GAP_SKIPS_ROW = 2,
    GAP_AFTER_MATCH = 4,
};

typedef struct {
    int32_t match;
    int32_t gap;
} Scores;

typedef struct {
    const Alignment *alignment;
    const Body *body;
    size_t row_count;
    size_t step_count;
    size_t band;      /* cells in each line */
    uint32_t *shapes; /* of the steps, each one place later */
    uint8_t *moves;
} Table;

static uint32_t operand_bit(uint32_t operand)
{
    return 1U << MIN(operand, 31U);
}

static bool operands_agree(const Operand *a, const Operand *b)
{
    return a->constant == b->constant && a->origin == b->origin;
}

static int32_t operand_cost(const AlignedRow *row, const Operand *operand, uint32_t index)
{
    if (operands_agree(operand, &row->step->operands[index]))
        return 0;
    /* The constant has to be somewhere still. Unlike locals often end up in one register. */
    int32_t cost = operand->constant ? guess_constant_bytes(operand->constant) - 2 : 0;
    return cost + (row->varied & operand_bit(index) ? 1 : 4);
}

static int32_t match_score(const AlignedRow *row, const Body *body, const Step *step)
{
    int32_t score = align_step_weight(step);
    for (uint32_t i = 0; i < step->operand_count; i++)
        score -= operand_cost(row, &step->operands[i], i);
    /* A label is always followed by a step. If those differ, the edge will need a dispatch. */
    for (uint32_t i = 0; i < MIN(step->edge_count, 2U); i++)
        if (body->steps.items[step->edges[i].target + 1].shape !=
            row->body->steps.items[row->step->edges[i].target + 1].shape)
            score -= 1;
    return score;
}

static int32_t gap_cost(const AlignedRow *row)
{
    return row->forks || row->step->ends_block ? GUESS_DISPATCH_BYTES / 2 + 1
                                               : GUESS_DISPATCH_BYTES;
}

static const AlignedRow *row_at(const Alignment *alignment, size_t place)
{
    return &alignment->rows.items[alignment->order.items[place]];
}

static size_t band_start(const Table *table, size_t line)
{
    size_t diagonal = line * table->step_count / table->row_count;
    size_t start = diagonal > table->band / 2 ? diagonal - table->band / 2 : 0;
    return MIN(start, table->step_count + 1 - table->band);
}

/* Line `line` has consumed that many rows. Both arrays are indexed by steps consumed. */
static void fill_line(const Table *table, size_t line, const Scores *above, Scores *scores)
{
    const AlignedRow *row = row_at(table->alignment, line - 1);
    int32_t open_here = gap_cost(row);
    int32_t open_above =
        line > 1 ? gap_cost(row_at(table->alignment, line - 2)) : GUESS_DISPATCH_BYTES;
    size_t start = band_start(table, line);
    uint8_t *moves = table->moves + line * table->band;
    Scores left = {UNREACHED, UNREACHED};
    if (start)
        scores[start - 1] = left;
    const uint32_t *shapes = table->shapes;
    uint32_t shape = row->step->shape;
    for (size_t at = start, end = start + table->band; at < end; at++) {
        /* Written without branches, since none of these choices can be predicted. */
        int32_t skips_step = MAX(left.gap, left.match - open_here);
        int32_t skips_row = MAX(above[at].gap, above[at].match - open_above);
        Scores cell = {UNREACHED, MAX(skips_step, skips_row)};
        int32_t unopened = skips_row > skips_step ? above[at].gap : left.gap;
        uint8_t move = (uint8_t)((skips_row > skips_step) * GAP_SKIPS_ROW +
                                 (cell.gap > unopened) * GAP_AFTER_MATCH);
        if (shapes[at] == shape) {
            Scores before = above[at - 1];
            const Step *step = &table->body->steps.items[at - 1];
            cell.match = MAX(before.match, before.gap) + match_score(row, table->body, step);
            move |= before.match >= before.gap ? MATCH_AFTER_MATCH : 0;
        }
        moves[at - start] = move;
        scores[at] = left = cell;
    }
}

static void trace_back(const Table *table, bool in_match, uint32_t *rows)
{
    size_t line = table->row_count;
    size_t at = table->step_count;
    while (line && at) {
        uint8_t move = table->moves[line * table->band + at - band_start(table, line)];
        if (in_match) {
            rows[--at] = table->alignment->order.items[--line];
            in_match = move & MATCH_AFTER_MATCH;
            continue;
        }
        if (move & GAP_SKIPS_ROW)
            line--;
        else
            at--;
        in_match = move & GAP_AFTER_MATCH;
    }
}

static int64_t place_by_table(const Alignment *alignment, const Body *body, uint32_t *rows)
{
    Arena scratch = {0};
    Table table = {.alignment = alignment,
                   .body = body,
                   .row_count = alignment->order.count,
                   .step_count = body->steps.count};
    /* Each line's band has to overlap the one above. */
    size_t narrowest = 2 * (table.step_count / table.row_count) + 8;
    table.band = MIN(table.step_count + 1, MAX(MAX_CELLS / table.row_count, narrowest));
    table.moves = ARENA_NEW(&scratch, uint8_t, (table.row_count + 1) * table.band);

    table.shapes = ARENA_NEW(&scratch, uint32_t, table.step_count + 1);
    table.shapes[0] = NO_INDEX;
    for (size_t at = 0; at < table.step_count; at++)
        table.shapes[at + 1] = body->steps.items[at].shape;

    Scores *lines[2];
    for (size_t i = 0; i < 2; i++) {
        lines[i] = ARENA_NEW(&scratch, Scores, table.step_count + 1);
        for (size_t at = 0; at <= table.step_count; at++)
            lines[i][at] = (Scores){UNREACHED, UNREACHED};
    }
    /* Members start together, so starting with a gap costs a dispatch. */
    for (size_t at = 0; at < table.band; at++)
        lines[0][at].gap = -GUESS_DISPATCH_BYTES;
    lines[0][0].match = 0;
    for (size_t line = 1; line <= table.row_count; line++)
        fill_line(&table, line, lines[(line - 1) % 2], lines[line % 2]);

    Scores last = lines[table.row_count % 2][table.step_count];
    trace_back(&table, last.match >= last.gap, rows);
    arena_release(&scratch);
    return MAX(last.match, last.gap);
}

Placement align_place(Arena *arena, const Alignment *alignment, const Body *body)
{
    size_t count = alignment->members.count;
    for (size_t back = 1; back <= MIN(count, (size_t)TWIN_SEARCH_DEPTH); back++) {
        const Aligned *twin = &alignment->members.items[count - back];
        if (twin->body->structure != body->structure)
            continue;
        Placement placement = {.rows = twin->rows, .repeats_member = true};
        for (size_t i = 0; i < body->steps.count; i++)
            placement.score +=
                match_score(&alignment->rows.items[twin->rows[i]], body, &body->steps.items[i]);
        return placement;
    }
    uint32_t *rows = ARENA_NEW(arena, uint32_t, body->steps.count);
    for (size_t i = 0; i < body->steps.count; i++)
        rows[i] = NO_INDEX;
    return (Placement){.rows = rows, .score = count ? place_by_table(alignment, body, rows) : 0};
}

/* Gives rows to the steps that have none, and weaves them into the order. */
static const uint32_t *add_rows(Arena *arena, Alignment *alignment, const Body *body,
                                const uint32_t *placed)
{
    uint32_t *rows = arena_copy(arena, placed, body->steps.count, sizeof *rows);
    IndexList old = alignment->order;
    size_t copied = 0;
    alignment->order = (IndexList){0};
    for (size_t i = 0; i < body->steps.count; i++) {
        bool follows_row = rows[i] != NO_INDEX && old.items[copied] == rows[i];
        if (i && !follows_row && placed[i - 1] != NO_INDEX)
            alignment->rows.items[rows[i - 1]].forks = true;
        if (rows[i] == NO_INDEX) {
            rows[i] = (uint32_t)alignment->rows.count;
            VECTOR_PUSH(arena, &alignment->rows,
                        (AlignedRow){.body = body, .step = &body->steps.items[i]});
            VECTOR_PUSH(arena, &alignment->order, rows[i]);
            continue;
        }
        do
            VECTOR_PUSH(arena, &alignment->order, old.items[copied]);
        while (old.items[copied++] != rows[i]);
    }
    for (; copied < old.count; copied++)
        VECTOR_PUSH(arena, &alignment->order, old.items[copied]);
    return rows;
}

void align_add(Arena *arena, Alignment *alignment, const Body *body, const Placement *placement)
{
    const uint32_t *rows = placement->repeats_member
                               ? placement->rows
                               : add_rows(arena, alignment, body, placement->rows);
    for (size_t i = 0; i < body->steps.count; i++) {
        AlignedRow *row = &alignment->rows.items[rows[i]];
        const Step *step = &body->steps.items[i];
        for (uint32_t j = 0; j < step->operand_count; j++)
            if (!operands_agree(&step->operands[j], &row->step->operands[j]))
                row->varied |= operand_bit(j);
    }
    VECTOR_PUSH(arena, &alignment->members, (Aligned){body, rows});
}

Alignment align_copy(Arena *arena, const Alignment *alignment)
{
    /* The order is only ever replaced as a whole. */
    Alignment copy = *alignment;
    copy.rows.items = arena_copy(arena, copy.rows.items, copy.rows.count, sizeof(AlignedRow));
    copy.rows.capacity = copy.rows.count;
    copy.members.capacity = copy.members.count;
    return copy;
}

int64_t align_shared_weight(const Alignment *alignment)
{
    int64_t weight = 0;
    for (size_t i = 0; i < alignment->members.count; i++) {
        const Aligned *member = &alignment->members.items[i];
        for (size_t j = 0; j < member->body->steps.count; j++) {
            const AlignedRow *row = &alignment->rows.items[member->rows[j]];
            weight += row->body == member->body ? 0 : align_step_weight(row->step);
        }
    }
    return weight;
}
