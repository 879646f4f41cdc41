/* Alignment: which steps of a group's members become one instruction.
 *
 * A row is a set of steps of one shape, at most one from each member. Any such partition gives
 * correct code, since each member keeps its own path through the rows. The aligners only decide
 * how small that code is.
 */
#ifndef TAILOR_MERGE_ALIGN_H
#define TAILOR_MERGE_ALIGN_H

#include "merge/body.h"

typedef struct {
    const Body *body;
    const uint32_t *rows; /* for each step; members of one structure share the array */
} Aligned;

typedef struct {
    const Body *body; /* of the first member in the row, */
    const Step *step; /* and its step */
    uint32_t varied;  /* a bit for each operand that members already differ in */
    bool forks;       /* members already part after it */
} AlignedRow;

typedef struct {
    VECTOR(Aligned) members;
    VECTOR(AlignedRow) rows;
    IndexList order; /* the rows, in an order that agrees with every member's */
} Alignment;

/* Where a new member's steps would go. */
typedef struct {
    const uint32_t *rows; /* NO_INDEX for a step that needs a new row */
    int64_t score;        /* bytes saved by sharing, less the dispatch that it adds */
    bool repeats_member;  /* `rows` is the array of a member with the same structure */
} Placement;

/* The progressive aligner: places one more member against the rows so far, in time proportional
 * to rows times steps, and never more than a fixed number of cells. */
Placement align_place(Arena *arena, const Alignment *alignment, const Body *body);
void align_add(Arena *arena, Alignment *alignment, const Body *body, const Placement *placement);
/* A copy that can be added to without changing the original. */
Alignment align_copy(Arena *arena, const Alignment *alignment);

/* The exact aligner: the alignment with the greatest align_shared_weight. Returns false if its
 * table would have more than `max_cells` cells. */
bool align_exact(Arena *arena, const Body *const *bodies, uint32_t count, uint64_t max_cells,
                 Alignment *alignment);

/* What sharing one step is worth. Never zero, so that labels are shared too. */
static inline int32_t align_step_weight(const Step *step)
{
    return step->bytes + 1;
}

/* The weight of all steps, less that of one step for each row. */
int64_t align_shared_weight(const Alignment *alignment);

#endif
