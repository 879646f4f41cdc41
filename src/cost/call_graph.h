/* The calls among a module's defined functions, and the cycles that they form. */
#ifndef TAILOR_COST_CALL_GRAPH_H
#define TAILOR_COST_CALL_GRAPH_H

#include "support/map.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef struct {
    LLVMValueRef function;
    IndexList callees;  /* once for each call site */
    uint32_t component; /* its strongly connected component; callees' come first */
    bool recursive;     /* part of a cycle */
} CallNode;

typedef struct {
    VECTOR(CallNode) nodes; /* in module order */
    Map index;              /* function to node */
} CallGraph;

typedef enum {
    CALLS_DIRECT,
    /* Calls that may become jumps. Two last nodes, without a function, stand for calls through a
     * pointer and for code outside the module, and call every function that those can reach. */
    CALLS_IN_TAIL_POSITION,
} CallKind;

CallGraph call_graph_build(Arena *arena, LLVMModuleRef module, CallKind kind);

/* For a graph of other edges: the nodes alone, and the cycles once the caller has added those. */
CallGraph call_graph_start(Arena *arena, LLVMModuleRef module);
void call_graph_find_cycles(CallGraph *graph);

/* Whether a call through a pointer may reach the function. */
bool call_graph_is_open_to_pointers(LLVMValueRef function);
bool call_is_in_tail_position(LLVMValueRef call);
/* Whether the instruction lies between such a call and the end of its block. */
bool follows_call_in_tail_position(LLVMValueRef instruction);

#endif
