/* The aligner scores operands by their likely origin, since it cannot know which rows their
 * definitions will get. Here the rows are known, so the fit counts real selects and forks. It
 * compares with each row's first member alone, which keeps it linear.
 */
#include "merge/arrangement.h"

#include "merge/guess.h"

enum {
    /* Locals of different origins can often share a variable, and then need no select. */
    UNLIKE_LOCAL_BYTES = 4,
    /* A column that other rows may share, or one more value where members differ already. */
    COLUMN_BYTES = 2,
};

Arrangement arrangement_copy(const Arrangement *arrangement)
{
    Arrangement copy = *arrangement;
    Body *body = &copy.body;
    size_t count = body->steps.count;
    body->steps.items = arena_copy(copy.arena, body->steps.items, count, sizeof(Step));
    copy.rows = arena_copy(copy.arena, copy.rows, count, sizeof *copy.rows);
    return copy;
}

void arrangement_permute(Arrangement *arrangement, const uint32_t *order)
{
    Arena *arena = arrangement->arena;
    Body *body = &arrangement->body;
    size_t count = body->steps.count;
    Step *steps = ARENA_NEW(arena, Step, count);
    uint32_t *rows = ARENA_NEW(arena, uint32_t, count);
    uint32_t *origins = ARENA_NEW(arena, uint32_t, count);
    uint32_t *moved_to = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        steps[i] = body->steps.items[order[i]];
        rows[i] = arrangement->rows[order[i]];
        origins[i] = arrangement->origins[order[i]];
        moved_to[order[i]] = i;
    }
    for (Step *step = steps; step < steps + count; step++) {
        if (step->edge_count)
            step->edges = arena_copy(arena, step->edges, step->edge_count, sizeof(Edge));
        for (uint32_t i = 0; i < step->edge_count; i++)
            step->edges[i].target = moved_to[step->edges[i].target];
    }
    Local *locals = arena_copy(arena, body->locals.items, body->locals.count, sizeof(Local));
    for (size_t i = 0; i < body->locals.count; i++)
        if (locals[i].kind == LOCAL_PHI || locals[i].kind == LOCAL_RESULT)
            locals[i].step = moved_to[locals[i].step];
    body->steps.items = steps;
    body->locals.items = locals;
    arrangement->rows = rows;
    arrangement->origins = origins;
}

int32_t arrangement_operand_cost(const Arrangement *arrangement, const Operand *operand,
                                 uint32_t row, uint32_t index)
{
    const AlignedRow *shared = &arrangement->alignment->rows.items[row];
    const Operand *theirs = &shared->step->operands[index];
    if (operand->constant && theirs->constant)
        return operand->constant == theirs->constant ? 0 : COLUMN_BYTES;
    if (operand->constant || theirs->constant)
        return GUESS_SELECT_BYTES;
    const Local *own = &arrangement->body.locals.items[operand->local];
    const Local *other = &shared->body->locals.items[theirs->local];
    if (own->kind != other->kind)
        return UNLIKE_LOCAL_BYTES;
    if (own->kind == LOCAL_ARGUMENT)
        return operand->local == theirs->local ? 0 : GUESS_SELECT_BYTES;
    if (own->kind == LOCAL_SLOT || arrangement->rows[own->step] == shared->rows[other->step])
        return 0;
    return arrangement->rows[own->step] == NO_INDEX ? UNLIKE_LOCAL_BYTES : GUESS_SELECT_BYTES;
}

int32_t arrangement_step_fit(const Arrangement *arrangement, uint32_t step, uint32_t next)
{
    const uint32_t *rows = arrangement->rows;
    if (rows[step] == NO_INDEX)
        return 0;
    const AlignedRow *row = &arrangement->alignment->rows.items[rows[step]];
    const Step *own = &arrangement->body.steps.items[step];
    int32_t fit = align_step_weight(own);
    for (uint32_t i = 0; i < own->operand_count; i++)
        fit -= arrangement_operand_cost(arrangement, &own->operands[i], rows[step], i);
    for (uint32_t i = 0; i < own->edge_count; i++)
        if (rows[own->edges[i].target] != row->rows[row->step->edges[i].target])
            fit -= own->edge_count > 2 ? GUESS_DISPATCH_BYTES / 2 : GUESS_DISPATCH_BYTES;
    if (!own->ends_block && rows[next] != row->rows[row->step - row->body->steps.items + 1])
        fit -= row->forks ? GUESS_DISPATCH_BYTES / 2 : GUESS_DISPATCH_BYTES;
    return fit;
}

int64_t arrangement_fit(const Arrangement *arrangement)
{
    int64_t fit = arrangement->rows[0] == NO_INDEX ? -GUESS_DISPATCH_BYTES : 0;
    for (uint32_t i = 0; i < arrangement->body.steps.count; i++)
        fit += arrangement_step_fit(arrangement, i, i + 1);
    return fit;
}
