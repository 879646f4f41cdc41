/* What becomes of the lifetime markers in blocks that a call replaces.
 *
 * A slot whose life begins there now begins it before the call, and one that is sure to be dead on
 * a way out is ended there. Without that, slots could no longer share their place in the frame.
 */
#ifndef TAILOR_REGION_SPANS_H
#define TAILOR_REGION_SPANS_H

#include "support/map.h"
#include "llvm/walk.h"

typedef VECTOR(LLVMBasicBlockRef) BlockList;

/* Each mask has a bit for each of the slots. */
typedef struct {
    BlockList blocks;
    ValueList slots;
    uint64_t started;
    uint64_t *alive_after; /* for each block: the slots that may be alive at its end */
} Spans;

/* Only the first block is entered from outside. Adds to `unmarked` the slots that must lose all of
 * their markers. */
Spans spans_find(Arena *arena, BlockList blocks, ValueList *unmarked);
/* The slots that may be alive when the blocks are left for `target`. */
uint64_t spans_alive_at(const Spans *spans, LLVMBasicBlockRef target);
/* Those of `alive` that are still so at the end of another block. */
uint64_t spans_pass(const Spans *spans, LLVMBasicBlockRef block, uint64_t alive);
void spans_build_starts(const Spans *spans, LLVMBuilderRef builder);
void spans_build_ends(const Spans *spans, LLVMBuilderRef builder, uint64_t alive);

#endif
