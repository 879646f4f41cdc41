/* A function's control flow as a graph: a node for each block, an edge for each successor slot. */
#ifndef TAILOR_COST_BODY_H
#define TAILOR_COST_BODY_H

#include "cost/graph.h"

#include <llvm-c/Core.h>

typedef struct {
    LLVMValueRef function;
    LLVMBasicBlockRef *blocks; /* in the function's order */
    Map index;                 /* block to node */
    Graph graph;
} Body;

Body body_read(Arena *arena, LLVMValueRef function);

static inline LLVMValueRef body_terminator(const Body *body, uint32_t node)
{
    return LLVMGetBasicBlockTerminator(body->blocks[node]);
}

static inline uint32_t body_node_of(const Body *body, LLVMValueRef instruction)
{
    return map_get(&body->index, map_key(LLVMGetInstructionParent(instruction)));
}

/* NULL unless the block ends in a conditional branch. */
LLVMValueRef body_condition(const Body *body, uint32_t node);

#endif
