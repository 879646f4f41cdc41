#include "pipeline/call_weights.h"

#include "support/map.h"
#include "llvm/ir.h"

#include <stdlib.h>

enum {
    /* lld takes time quadratic in a function's edges, and joins at most 128 functions in a run. */
    MOST_EDGES_OF_A_FUNCTION = 1024,
    /* The operands of an edge. */
    CALLER = 0,
    CALLEE = 1,
    WEIGHT = 2,
};

typedef struct {
    LLVMValueRef node;
    uint64_t weight;
    size_t position;
} Edge;

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left;
    const Edge *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight)
                                  : COMPARE(a->position, b->position);
}

static uint32_t edges_of(const Map *kept, LLVMValueRef function)
{
    uint32_t count = map_get(kept, map_key(function));
    return count == NO_INDEX ? 0 : count;
}

/* The code generator passes over an edge that lacks an end, as when a function was deleted. */
static void keep_or_drop(Arena *arena, Map *kept, LLVMValueRef edge)
{
    LLVMValueRef caller = LLVMGetOperand(edge, CALLER);
    LLVMValueRef callee = LLVMGetOperand(edge, CALLEE);
    if (!caller || !callee)
        return;
    if (MAX(edges_of(kept, caller), edges_of(kept, callee)) >= MOST_EDGES_OF_A_FUNCTION) {
        LLVMReplaceMDNodeOperandWith(edge, CALLER, NULL);
        return;
    }
    map_put(arena, kept, map_key(caller), edges_of(kept, caller) + 1);
    map_put(arena, kept, map_key(callee), edges_of(kept, callee) + 1);
}

void call_weights_prune(LLVMModuleRef module)
{
    static const char FLAG[] = "CG Profile";
    LLVMMetadataRef flag = LLVMGetModuleFlag(module, FLAG, sizeof FLAG - 1);
    if (!flag)
        return;
    LLVMValueRef list = LLVMMetadataAsValue(LLVMGetModuleContext(module), flag);
    unsigned count = LLVMGetMDNodeNumOperands(list);
    if (count <= MOST_EDGES_OF_A_FUNCTION)
        return;

    Arena arena = {0};
    Edge *edges = ARENA_NEW(&arena, Edge, count);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef node = LLVMGetOperand(list, i);
        edges[i] = (Edge){node, LLVMConstIntGetZExtValue(LLVMGetOperand(node, WEIGHT)), i};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    Map kept = {0};
    for (unsigned i = 0; i < count; i++)
        keep_or_drop(&arena, &kept, edges[i].node);
    arena_release(&arena);
}
