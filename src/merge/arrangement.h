/* The working copy that the stages of arrange_body share, and how well it fits the group. */
#ifndef TAILOR_MERGE_ARRANGEMENT_H
#define TAILOR_MERGE_ARRANGEMENT_H

#include "merge/align.h"

typedef struct {
    Arena *arena;
    KeyTable *keys;
    const Alignment *alignment;
    const uint32_t *places; /* for each row: where it stands in the alignment's order */
    Body body;
    uint32_t *rows;    /* for each step, or NO_INDEX; their places ascend */
    uint32_t *origins; /* for each step */
} Arrangement;

/* Copies all that a stage may change. Operands and edges are copied when they are changed. */
Arrangement arrangement_copy(const Arrangement *arrangement);
/* `order` lists the old steps in their new order. */
void arrangement_permute(Arrangement *arrangement, const uint32_t *order);

/* What it costs, in guessed bytes, for an operand to share one of a row's. */
int32_t arrangement_operand_cost(const Arrangement *arrangement, const Operand *operand,
                                 uint32_t row, uint32_t index);
/* What a step saves by being in its row, less its selects and the forks after it. `next` is the
 * step that follows it in its block. */
int32_t arrangement_step_fit(const Arrangement *arrangement, uint32_t step, uint32_t next);
int64_t arrangement_fit(const Arrangement *arrangement);

/* The stages. Moving blocks returns whether it moved any, and aligns the body loosely again. Once
 * the conditions are arranged, every step has the shape of its row. */
bool arrange_blocks(Arrangement *arrangement);
void arrange_conditions(Arrangement *arrangement);
void arrange_steps(Arrangement *arrangement);
void arrange_operands(Arrangement *arrangement);

#endif
