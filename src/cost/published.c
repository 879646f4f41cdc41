#include "cost/published.h"

#include "cost/branches.h"
#include "cost/measured.h"
#include "cost/price.h"
#include "cost/propagate.h"

/* Wu and Larus cap the probability of staying in a loop; this is the cap of the paper's code. */
static const double MOST_TRIPS = 1e6;

static double *guess_branches(Arena *arena, const Body *body, BridgeFlow *flow, BranchMethod method)
{
    switch (method) {
    case BRANCHES_HIERARCHICAL:
        return branches_hierarchical(arena, body, flow);
    case BRANCHES_FUSION:
        return branches_fusion(arena, body, flow);
    case BRANCHES_LONGEST:
        return branches_longest(arena, &body->graph);
    default:
        return branches_equal(arena, &body->graph);
    }
}

static double *guess_frequencies(Arena *arena, const Routine *routine, BridgeFlow *flow,
                                 LocalMethod method)
{
    const Graph *graph = &routine->body.graph;
    if (method == LOCAL_PROPAGATION)
        return propagate_cycles(arena, graph, routine->probabilities, MOST_TRIPS);
    if (method == LOCAL_NESTING)
        return propagate_nesting(arena, graph, routine->probabilities);
    double *frequencies = ARENA_NEW(arena, double, graph->nodes.count);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        frequencies[node] =
            method == LOCAL_ONE ? 1 : bridge_flow_frequency(flow, routine->body.blocks[node]);
    return frequencies;
}

static void guess_local(const Program *program, Routine *routine)
{
    const CostSettings *settings = program->settings;
    bool needs_llvm = settings->branches == BRANCHES_HIERARCHICAL ||
                      settings->branches == BRANCHES_FUSION ||
                      settings->local == LOCAL_MASS_PROPAGATION;
    ValueList hidden = {0};
    if (settings->ignore_profile && settings->branches == BRANCHES_HIERARCHICAL)
        hidden = measured_hide(program->arena, &routine->body);
    BridgeFlow *flow = needs_llvm ? bridge_flow_create(routine->body.function) : NULL;
    routine->probabilities =
        guess_branches(program->arena, &routine->body, flow, settings->branches);
    routine->frequencies = guess_frequencies(program->arena, routine, flow, settings->local);
    bridge_flow_destroy(flow);
    measured_restore(&routine->body, hidden);
}

static void guess_global(Program *program)
{
    const CostSettings *settings = program->settings;
    const double *calls = NULL;
    if (settings->global == GLOBAL_PROPAGATION)
        calls = propagate_cycles(program->arena, &program->calls, program_call_weights(program),
                                 settings->recursion_factor);
    else if (settings->global == GLOBAL_NESTING)
        calls = propagate_nesting(program->arena, &program->calls, program_call_weights(program));
    for (uint32_t i = 0; i < program->routines.count; i++)
        program->routines.items[i].calls = calls ? calls[call_node(i)] : 1;
}

void published_estimate(Program *program)
{
    for (size_t i = 0; i < program->routines.count; i++) {
        Routine *routine = &program->routines.items[i];
        routine->prices = price_by_target(program, routine);
        if (!routine->is_measured)
            guess_local(program, routine);
    }
    guess_global(program);
}
