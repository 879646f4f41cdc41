/* LLVM's inliner cannot be held to this: it takes a function's last call at any size, and any call
 * whose cost it expects to vanish in the caller. */
#include "pipeline/wrappers.h"

#include "cost/call_graph.h"
#include "pipeline/exclude.h"
#include "shrink/inline_estimate.h"
#include "shrink/inline_sites.h"
#include "shrink/scope.h"
#include "llvm/inline.h"
#include "llvm/ir.h"
#include "llvm/passes.h"

#include <stdlib.h>

enum {
    /* By which a wrapper may exceed its call. At 12, std::string's destructor counts as one and
     * ninja grows by 6%. A leaf gets more, since it often dissolves in its caller. */
    MOST_EXCESS_BYTES = 3,
    MOST_LEAF_EXCESS_BYTES = 20,
    /* Room for a few temporaries, such as iterators, but not for a buffer. */
    MOST_LOCAL_BYTES = 64,
};

static const char TIDY[] = "sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg";

static bool is_wrapper(Shrinker *shrinker, const CallNode *node)
{
    int64_t tolerated =
        inline_estimate_is_leaf(node->function) ? MOST_LEAF_EXCESS_BYTES : MOST_EXCESS_BYTES;
    if (node->recursive || inline_estimate_excess(node->function) > tolerated)
        return false;
    return size_of_locals(node->function) <= MOST_LOCAL_BYTES &&
           inline_sites_is_open(shrinker, node->function);
}

/* Tail calls are not marked yet, and a local that escapes would keep them from becoming jumps. */
static bool may_loop_by_jumps(const CallNode *node)
{
    FOR_EACH_BLOCK (block, node->function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (LLVMIsACallInst(instruction) && !LLVMIsAFunction(LLVMGetCalledValue(instruction)))
                return true;
    return node->recursive;
}

/* Such a caller rules it out everywhere: if its call were the last, LLVM would inline that. */
static bool may_break_jumps(const CallGraph *graph, LLVMValueRef wrapper)
{
    if (!attributes_have_by_value(wrapper) && !size_of_locals(wrapper))
        return false;
    FOR_EACH_USE (use, wrapper)
        if (bridge_is_callee(use) && may_loop_by_jumps(&graph->nodes.items[map_get(
                                         &graph->index, map_key(function_of(LLVMGetUser(use))))]))
            return true;
    return false;
}

static void inline_into(const Shrinker *shrinker, const Map *wrappers, LLVMValueRef caller)
{
    Arena scratch = {0};
    LLVMTargetMachineRef machine = shrinker->target.size->machine;
    ValueList calls = {0};
    FOR_EACH_BLOCK (block, caller)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_call(instruction) &&
                map_get(wrappers, map_key(LLVMGetCalledValue(instruction))) != NO_INDEX)
                VECTOR_PUSH(&scratch, &calls, instruction);
    for (size_t i = 0; i < calls.count; i++)
        if (bridge_may_inline(machine, calls.items[i]))
            bridge_inline_call(calls.items[i]);
    if (calls.count)
        bridge_run_function_passes(caller, machine, TIDY);
    arena_release(&scratch);
}

static int compare_components(const void *left, const void *right)
{
    const CallNode *a = *(const CallNode *const *)left;
    const CallNode *b = *(const CallNode *const *)right;
    return a->component != b->component ? COMPARE(a->component, b->component) : COMPARE(a, b);
}

void wrappers_inline(Shrinker *shrinker)
{
    Arena arena = {0};
    CallGraph graph = call_graph_build(&arena, shrinker->module, CALLS_DIRECT);
    const CallNode **order = ARENA_NEW(&arena, const CallNode *, graph.nodes.count);
    for (size_t i = 0; i < graph.nodes.count; i++)
        order[i] = &graph.nodes.items[i];
    qsort((void *)order, graph.nodes.count, sizeof *order, compare_components);

    Map wrappers = {0};
    for (size_t i = 0; i < graph.nodes.count; i++) {
        LLVMValueRef function = order[i]->function;
        if (!scope_covers_function(shrinker->options, function) || exclude_is_marked(function))
            continue;
        inline_into(shrinker, &wrappers, function);
        if (is_wrapper(shrinker, order[i]) && !may_break_jumps(&graph, function))
            map_put(&arena, &wrappers, map_key(function), 0);
    }
    arena_release(&arena);
}
