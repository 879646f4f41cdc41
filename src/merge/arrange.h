/* Rearranging a newcomer to fit a group: its blocks and independent steps change places, operands
 * are commuted and conditions inverted.
 *
 * All of it happens in a copy of the body, which computes what the function does. The function
 * itself is left alone, so a rejected group leaves no trace.
 */
#ifndef TAILOR_MERGE_ARRANGE_H
#define TAILOR_MERGE_ARRANGE_H

#include "merge/align.h"

typedef struct {
    const Body *body;
    Placement placement;
    const uint32_t *origins; /* for each step, its place in the body as it is written */
} Arranged;

/* Improves on align_place's result for `body`. Returns false if it finds nothing better. */
bool arrange_body(Arena *arena, KeyTable *keys, const Alignment *alignment, const Body *body,
                  const Placement *placement, Arranged *arranged);

#endif
