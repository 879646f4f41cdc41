#include "shrink/inline_sites.h"

#include "merge/legality.h"
#include "merge/usage.h"
#include "pipeline/hold_back.h"
#include "shrink/scope.h"
#include "llvm/inline.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/silent.h"

#include <stdlib.h>

#define COMBINE "instcombine<no-verify-fixpoint>"

static const char TIDY[] =
    "sroa,early-cse<memssa>," COMBINE ",jump-threading,"
    "simplifycfg<no-keep-loops;hoist-common-insts;sink-common-insts>," COMBINE;

/* Assembly may define labels, or count on the registers and the frame of its own function. */
static bool has_assembly(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_call(instruction) && LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
                return true;
    return false;
}

bool inline_sites_is_open(Shrinker *shrinker, LLVMValueRef function)
{
    return scope_covers_function(shrinker->options, function) &&
           legality_check(&shrinker->rules, function) == REASON_NONE && !has_assembly(function);
}

InlineSites inline_sites_create(Arena *arena, Shrinker *shrinker)
{
    InlineSites sites = {.shrinker = shrinker,
                         .calls = call_graph_build(arena, shrinker->module, CALLS_DIRECT),
                         .jumps =
                             call_graph_build(arena, shrinker->module, CALLS_IN_TAIL_POSITION)};
    sites.is_open = ARENA_NEW(arena, bool, sites.calls.nodes.count);
    for (size_t i = 0; i < sites.calls.nodes.count; i++) {
        LLVMValueRef function = sites.calls.nodes.items[i].function;
        sites.is_open[i] = LLVMGetLinkage(function) != LLVMAvailableExternallyLinkage &&
                           !shrinker_is_too_long(function) &&
                           inline_sites_is_open(shrinker, function);
    }
    return sites;
}

static bool has_local_variables(LLVMValueRef function)
{
    if (attributes_have_by_value(function))
        return true;
    FOR_EACH_INSTRUCTION (instruction, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(instruction))
            return true;
    return false;
}

/* A cycle of tail calls may be a loop that needs each of them to stay a jump. */
static bool may_break_jumps(const InlineSites *sites, uint32_t callee, uint32_t caller)
{
    const CallNode *nodes = sites->jumps.nodes.items;
    return nodes[caller].recursive &&
           (nodes[caller].component == nodes[callee].component ||
            has_local_variables(sites->calls.nodes.items[callee].function));
}

static int compare_indices(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

InlineReach inline_sites_reach(const InlineSites *sites, Arena *arena, uint32_t callee)
{
    InlineReach reach = {0};
    LLVMValueRef function = sites->calls.nodes.items[callee].function;
    if (!function || !sites->is_open[callee] || hold_back_is_barred(function))
        return reach;
    reach.frees_callee = !usage_of(function).must_stay;
    ValueList calls = usage_redirectable_calls(arena, function);
    IndexList callers = {0};
    for (size_t i = 0; i < calls.count; i++) {
        LLVMValueRef owner = function_of(calls.items[i]);
        uint32_t caller = map_get(&sites->calls.index, map_key(owner));
        if (sites->is_open[caller] && !may_break_jumps(sites, callee, caller))
            VECTOR_PUSH(arena, &callers, caller);
        else
            reach.frees_callee = false;
    }
    reach.calls = (uint32_t)callers.count;
    if (callers.count)
        qsort(callers.items, callers.count, sizeof(uint32_t), compare_indices);
    for (size_t i = 0; i < callers.count; i++)
        if (!i || callers.items[i] != callers.items[i - 1])
            VECTOR_PUSH(arena, &reach.callers, callers.items[i]);
    return reach;
}

/* In the caller's order, which unlike that of the uses is the same in a copy. */
static ValueList calls_in(Arena *arena, LLVMValueRef caller, LLVMValueRef callee)
{
    ValueList calls = {0};
    FOR_EACH_BLOCK (block, caller)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_call(instruction) && LLVMGetCalledValue(instruction) == callee)
                VECTOR_PUSH(arena, &calls, instruction);
    return calls;
}

bool inline_sites_are_compatible(const InlineSites *sites, uint32_t callee, uint32_t caller)
{
    Arena scratch = {0};
    LLVMValueRef function = sites->calls.nodes.items[callee].function;
    ValueList calls = calls_in(&scratch, sites->calls.nodes.items[caller].function, function);
    bool is_held = attribute_find(function, -1, "noinline") && hold_back_is_marked(function);
    if (is_held)
        attribute_set(function, "noinline", false);
    bool compatible = true;
    for (size_t i = 0; compatible && i < calls.count; i++)
        compatible = bridge_may_inline(sites->shrinker->target.size->machine, calls.items[i]);
    if (is_held)
        attribute_set(function, "noinline", true);
    arena_release(&scratch);
    return compatible;
}

uint32_t inline_sites_expand(const InlineSites *sites, LLVMValueRef callee, LLVMValueRef caller)
{
    Arena scratch = {0};
    ValueList calls = calls_in(&scratch, caller, callee);
    bool inlined = true;
    for (size_t i = 0; inlined && i < calls.count; i++)
        inlined = bridge_inline_call(calls.items[i]);
    arena_release(&scratch);
    bridge_run_function_passes(caller, sites->shrinker->target.size->machine, TIDY);
    silent_pin_starts(caller);
    return inlined ? (uint32_t)calls.count : 0;
}
