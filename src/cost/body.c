#include "cost/body.h"

Body body_read(Arena *arena, LLVMValueRef function)
{
    uint32_t count = LLVMCountBasicBlocks(function);
    Body body = {.function = function, .blocks = ARENA_NEW(arena, LLVMBasicBlockRef, count)};
    LLVMGetBasicBlocks(function, body.blocks);
    for (uint32_t node = 0; node < count; node++)
        map_put(arena, &body.index, map_key(body.blocks[node]), node);

    body.graph.nodes.items = ARENA_NEW(arena, Node, count);
    body.graph.nodes.capacity = count;
    for (uint32_t node = 0; node < count; node++) {
        LLVMValueRef terminator = body_terminator(&body, node);
        graph_add_node(arena, &body.graph);
        for (unsigned slot = 0, slots = LLVMGetNumSuccessors(terminator); slot < slots; slot++) {
            uint32_t to = map_get(&body.index, map_key(LLVMGetSuccessor(terminator, slot)));
            graph_add_edge(arena, &body.graph, to);
        }
    }
    graph_analyse(arena, &body.graph);
    return body;
}

LLVMValueRef body_condition(const Body *body, uint32_t node)
{
    LLVMValueRef terminator = body_terminator(body, node);
    return LLVMIsABranchInst(terminator) && LLVMIsConditional(terminator)
               ? LLVMGetCondition(terminator)
               : NULL;
}
