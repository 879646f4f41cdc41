/* Runs a method on a module and writes down what it found. */
#include "cost/cost.h"

#include "cost/measured.h"
#include "cost/model.h"
#include "cost/propagate.h"
#include "cost/published.h"

static const double LARGEST_ASSUMPTION = 1e18;

static void record_loops(Arena *arena, const Routine *routine, FunctionCost *function)
{
    const Graph *graph = &routine->body.graph;
    LoopCost *loops = function->loops.items = ARENA_NEW(arena, LoopCost, graph->loops.count);
    function->loops.count = function->loops.capacity = graph->loops.count;
    for (size_t i = 0; i < graph->loops.count; i++) {
        const Loop *loop = &graph->loops.items[i];
        loops[i] = (LoopCost){.header = loop->header,
                              .parent = loop->parent,
                              .depth = loop->depth,
                              .source = routine->sources[i]};
    }
    /* `trips` first gathers the entries. */
    for (size_t i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        uint32_t loop = graph_loop_headed_by(graph, edge->enters);
        if (!edge->is_back && loop != NO_INDEX)
            loops[loop].trips += routine->frequencies[edge->from] * routine->probabilities[i];
    }
    for (size_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        if (block->loop != NO_INDEX)
            loops[block->loop].cost += function->calls * block->frequency * block->price;
    }
    for (size_t i = function->loops.count; i-- > 0;) {
        LoopCost *loop = &loops[i];
        double executions = routine->frequencies[loop->header];
        loop->trips = loop->trips > 0 ? saturate(executions / loop->trips) : 1;
        if (loop->parent != NO_INDEX)
            loops[loop->parent].cost += loop->cost;
    }
}

/* `listed` counts each group's records, so that its sites take turns among too many targets. */
static void record_sites(Arena *arena, const Program *program, const Routine *routine,
                         size_t *listed, FunctionCost *function)
{
    for (size_t i = 0; i < routine->sites.count; i++) {
        const Site *site = &routine->sites.items[i];
        CallCost record = {site->call, site->block, site->target, site_frequency(routine, site),
                           site->target >= program->routines.count};
        if (!record.is_indirect) {
            VECTOR_PUSH(arena, &function->sites, record);
            continue;
        }
        size_t place = site->target - program->routines.count;
        const TargetGroup *group = &program->groups.items[place];
        size_t targets = group->routines.count;
        size_t most = COST_LISTED_TARGETS * (targets / group->site_count + 1);
        record.frequency /= (double)targets;
        for (size_t j = 0; j < MIN(targets, most); j++) {
            record.callee = group->routines.items[listed[place]++ % targets];
            VECTOR_PUSH(arena, &function->sites, record);
        }
    }
}

static void record_blocks(Arena *arena, const Routine *routine, FunctionCost *function)
{
    const Graph *graph = &routine->body.graph;
    double *probabilities =
        arena_copy(arena, routine->probabilities, graph->edges.count, sizeof(double));
    function->blocks.items = ARENA_NEW(arena, BlockCost, graph->nodes.count);
    function->blocks.count = function->blocks.capacity = graph->nodes.count;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        function->blocks.items[i] = (BlockCost){
            .block = routine->body.blocks[i],
            .frequency = routine->frequencies[i],
            .price = routine->prices[i],
            .probabilities = probabilities + graph->nodes.items[i].first_edge,
            .loop = graph->nodes.items[i].loop,
        };
        function->cost += function->calls * routine->frequencies[i] * routine->prices[i];
    }
}

static void record(Arena *arena, const Program *program, CostEstimate *estimate)
{
    estimate->scale = program->scale;
    size_t *listed = ARENA_NEW(program->arena, size_t, program->groups.count);
    for (uint32_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[i];
        FunctionCost function = {
            .function = routine->body.function,
            .calls = routine->calls,
            .is_root = routine->root_calls >= 1,
            .is_recursive = graph_depth(&program->calls, call_node(i)) > 0,
            .is_profiled = routine->is_measured,
        };
        record_blocks(arena, routine, &function);
        record_loops(arena, routine, &function);
        record_sites(arena, program, routine, listed, &function);
        estimate->total += function.cost;
        map_put(arena, &estimate->index, map_key(function.function), i);
        VECTOR_PUSH(arena, &estimate->functions, function);
    }
}

static void run_method(Program *program)
{
    const CostSettings *settings = program->settings;
    bool uses_profile = !settings->ignore_profile && settings->local != LOCAL_ONE;
    for (size_t i = 0; uses_profile && i < program->routines.count; i++)
        measured_read_branches(program->arena, &program->routines.items[i]);
    if (cost_is_default_method(settings))
        model_estimate(program);
    else
        published_estimate(program);
    if (uses_profile)
        measured_read_calls(program);
}

/* Also turns a NaN into the lower limit. */
static double clamp(double figure, double least)
{
    return figure >= least ? MIN(figure, LARGEST_ASSUMPTION) : least;
}

bool cost_estimate(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                   const CostSettings *settings, CostEstimate *estimate, Error *error)
{
    CostSettings sane = *settings;
    sane.unknown_trips = clamp(sane.unknown_trips, 1);
    sane.recursion_factor = clamp(sane.recursion_factor, 1);
    sane.external_call = clamp(sane.external_call, 0);
    Arena scratch = {0};
    Program program = {
        .arena = &scratch, .module = module, .machine = machine, .settings = &sane, .scale = 1};
    *estimate = (CostEstimate){0};
    bool is_read = program_read(&program, error);
    if (is_read) {
        run_method(&program);
        record(arena, &program, estimate);
    }
    arena_release(&scratch);
    return is_read;
}
