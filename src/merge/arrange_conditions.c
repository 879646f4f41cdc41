/* The stages that respell steps: see respell.h. */
#include "merge/arrangement.h"

#include "merge/guess.h"
#include "merge/respell.h"

/* What the users of a comparison know about it. */
typedef struct {
    uint32_t counterpart; /* the row that feeds a user's row, or NO_INDEX */
    int32_t flip_gain;    /* if all users were flipped */
    bool has_other_user;  /* one that cannot be flipped */
    bool is_inverted;
} Condition;

static const AlignedRow *row_of(const Arrangement *arrangement, uint32_t step)
{
    uint32_t row = arrangement->rows[step];
    return row == NO_INDEX ? NULL : &arrangement->alignment->rows.items[row];
}

static bool tests(const Step *step, uint32_t operand)
{
    return step->spelling == SPELLING_CHOICE && operand == 0;
}

static int32_t flip_gain(Arrangement *arrangement, uint32_t at)
{
    Step *step = &arrangement->body.steps.items[at];
    Step written = *step;
    int32_t fit = arrangement_step_fit(arrangement, at, at + 1);
    respell_flip(arrangement->arena, step);
    int32_t gain = arrangement_step_fit(arrangement, at, at + 1) - fit;
    *step = written;
    return gain;
}

static void note_uses(Arrangement *arrangement, uint32_t at, Condition *conditions)
{
    const Step *steps = arrangement->body.steps.items;
    const Step *step = &steps[at];
    const AlignedRow *row = row_of(arrangement, at);
    for (uint32_t i = 0; i < step->operand_count; i++) {
        if (step->operands[i].constant)
            continue;
        Condition *condition = &conditions[step->operands[i].local];
        condition->has_other_user |= !tests(step, i);
        if (!row || row->step->operands[i].constant)
            continue;
        const Local *theirs = &row->body->locals.items[row->step->operands[i].local];
        if (theirs->kind == LOCAL_RESULT)
            condition->counterpart = row->rows[theirs->step];
        if (tests(step, i))
            condition->flip_gain += flip_gain(arrangement, at);
    }
    for (uint32_t i = 0; i < step->edge_count; i++)
        for (uint32_t j = 0; j < steps[step->edges[i].target].phi_count; j++)
            if (!step->edges[i].incoming[j].constant)
                conditions[step->edges[i].incoming[j].local].has_other_user = true;
}

/* What sharing the row would save, or 0. */
static int32_t sharing_gain(const Arrangement *arrangement, const Step *step, uint32_t row)
{
    if (row == NO_INDEX || arrangement->alignment->rows.items[row].step->shape != step->shape)
        return 0;
    int32_t gain = align_step_weight(step) + GUESS_DISPATCH_BYTES;
    for (uint32_t i = 0; i < step->operand_count; i++)
        gain -= arrangement_operand_cost(arrangement, &step->operands[i], row, i);
    return gain;
}

/* Picks the best of the four spellings. A comparison that could now join a row is left for
 * arrange_steps to place. */
static void respell_comparison(Arrangement *arrangement, uint32_t at, Condition *condition)
{
    Step *step = &arrangement->body.steps.items[at];
    const Step written = *step;
    uint32_t row = row_of(arrangement, at) ? arrangement->rows[at] : condition->counterpart;
    int32_t best = sharing_gain(arrangement, step, row);
    for (int inverts = 0; inverts <= !condition->has_other_user; inverts++) {
        for (int commutes = !inverts; commutes <= 1; commutes++) {
            Step other = written;
            if (inverts)
                respell_invert(arrangement->arena, arrangement->keys, &other);
            if (commutes)
                respell_commute(arrangement->arena, arrangement->keys, &other);
            int32_t gain = sharing_gain(arrangement, &other, row) + inverts * condition->flip_gain;
            if (gain > best) {
                best = gain;
                *step = other;
            }
        }
    }
    condition->is_inverted = step->is_inverted;
    if (row_of(arrangement, at) && row_of(arrangement, at)->step->shape != step->shape)
        arrangement->rows[at] = NO_INDEX;
}

void arrange_conditions(Arrangement *arrangement)
{
    Step *steps = arrangement->body.steps.items;
    size_t count = arrangement->body.steps.count;
    size_t local_count = arrangement->body.locals.count;
    Condition *conditions = ARENA_NEW(arrangement->arena, Condition, local_count);
    for (size_t i = 0; i < local_count; i++)
        conditions[i].counterpart = NO_INDEX;
    for (uint32_t at = 0; at < count; at++)
        note_uses(arrangement, at, conditions);
    for (uint32_t at = 0; at < count; at++)
        if (steps[at].spelling == SPELLING_COMPARISON)
            respell_comparison(arrangement, at, &conditions[steps[at].result]);
    for (Step *step = steps; step < steps + count; step++)
        if (tests(step, 0) && !step->operands[0].constant &&
            conditions[step->operands[0].local].is_inverted)
            respell_flip(arrangement->arena, step);
}

void arrange_operands(Arrangement *arrangement)
{
    for (uint32_t at = 0; at < arrangement->body.steps.count; at++) {
        Step *step = &arrangement->body.steps.items[at];
        uint32_t row = arrangement->rows[at];
        if (row == NO_INDEX ||
            (step->spelling != SPELLING_COMMUTATIVE && step->spelling != SPELLING_COMPARISON))
            continue;
        Step other = *step;
        respell_commute(arrangement->arena, arrangement->keys, &other);
        if (other.shape == step->shape &&
            sharing_gain(arrangement, &other, row) > sharing_gain(arrangement, step, row))
            *step = other;
    }
}
