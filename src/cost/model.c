/* Three walks of the call graph: constants go down it, the work of callees comes up it, and calls
 * go down it again. */
#include "cost/model.h"

#include "cost/failures.h"
#include "cost/odds.h"
#include "cost/price.h"
#include "cost/propagate.h"
#include "cost/spread.h"

#include <math.h>

/* Guessed work up to about this many essential operations is taken as it is. Of more, only the
 * power 1 - SHRINKAGE is believed. On the `fit` programs of bench/cost.py, the guess moves by about
 * 10% between real builds, which is more than most of them differ by. */
static const double TRUSTED_WORK = 1e4;
static const double SHRINKAGE = 0.85;

/* What callers pass to a routine. */
typedef struct {
    Amount *parameters; /* sums until the routine's turn comes */
    double sites;
} Passed;

typedef struct {
    Program *program;
    Passed *passed;
    LoopShape **shapes;
    Work *work; /* of one call to each target, with its callees */
} Model;

static void pass_arguments(Model *model, Values *values, const Amount *own, const Site *site)
{
    const Routine *callee = &model->program->routines.items[site->target];
    Passed *passed = &model->passed[site->target];
    passed->sites++;
    if (site->is_callback)
        return;
    unsigned count = MIN(LLVMCountParams(callee->body.function), LLVMGetNumArgOperands(site->call));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef argument = LLVMGetOperand(site->call, i);
        LLVMTypeKind kind = type_kind_of(argument);
        if (kind != LLVMIntegerTypeKind && kind != LLVMPointerTypeKind)
            continue;
        Sum sum = kind == LLVMIntegerTypeKind ? values_sum(values, argument)
                                              : values_pointee(values, argument, site->call);
        Amount amount = values_amount(values, own, sum);
        passed->parameters[i].mean += amount.share * amount.mean;
        passed->parameters[i].share += amount.share;
    }
}

/* Reads all that depends on the constants passed to the routine, and passes them on. */
static void pass_constants(Model *model, uint32_t index)
{
    Program *program = model->program;
    Routine *routine = &program->routines.items[index];
    Passed *passed = &model->passed[index];
    double sites = passed->sites + (routine->root_calls >= 1) + routine->is_address_taken;
    for (unsigned i = 0; i < LLVMCountParams(routine->body.function); i++) {
        Amount *sum = &passed->parameters[i];
        if (sum->share > 0)
            *sum = (Amount){sum->mean / sum->share, sum->share / sites};
    }
    Arena scratch = {0};
    Values values = {.arena = &scratch, .body = &routine->body};
    if (!routine->is_measured)
        model->shapes[index] = trips_read(program->arena, &values, passed->parameters);
    price_in_instructions(program, routine, &values, passed->parameters);
    const Edge *edges =
        program->calls.edges.items + program->calls.nodes.items[call_node(index)].first_edge;
    for (size_t i = 0; i < routine->sites.count; i++) {
        const Site *site = &routine->sites.items[i];
        if (site->target < program->routines.count && !edges[i].is_back &&
            (routine->is_live || !program->routines.items[site->target].is_live))
            pass_arguments(model, &values, passed->parameters, site);
    }
    arena_release(&scratch);
}

/* A call that closes a cycle finds no work yet, and counts for its own price. */
static void weigh_routine(Model *model, uint32_t index)
{
    Program *program = model->program;
    Routine *routine = &program->routines.items[index];
    size_t blocks = routine->body.graph.nodes.count;
    Arena scratch = {0};
    Work *work = ARENA_NEW(&scratch, Work, blocks);
    for (size_t i = 0; i < blocks; i++)
        work[i].all = routine->prices[i];
    for (size_t i = 0; i < routine->sites.count; i++) {
        const Site *site = &routine->sites.items[i];
        work_add(&work[site->block], site->repeats, model->work[site->target]);
    }
    if (routine->is_measured) {
        for (size_t i = 0; i < blocks; i++)
            work_add(&model->work[index], routine->frequencies[i], work[i]);
    } else {
        Values values = {.arena = &scratch, .body = &routine->body};
        Evidence evidence = {odds_read(&scratch, program->settings, routine, &values), work,
                             model->shapes[index], program->settings->unknown_trips};
        model->work[index] = spread_frequencies(program->arena, &evidence, routine);
    }
    arena_release(&scratch);
}

static void weigh_group(Model *model, uint32_t target)
{
    const Program *program = model->program;
    const IndexList *members = &program->groups.items[target - program->routines.count].routines;
    for (size_t i = 0; i < members->count; i++)
        work_add(&model->work[target], 1 / (double)members->count, model->work[members->items[i]]);
}

static void count_calls(Program *program)
{
    const double *calls =
        propagate_components(program->arena, &program->calls, program_call_weights(program),
                             program->settings->recursion_factor);
    for (uint32_t i = 0; i < program->routines.count; i++)
        program->routines.items[i].calls = calls[call_node(i)];
}

/* Regression to the mean. Essential operations are the same in every build of a program, so what
 * their estimated number varies by is error, and it is the same error as in the total. */
static double find_scale(const Model *model)
{
    const Program *program = model->program;
    Work of_roots = {0};
    double essentials = 0;
    for (size_t i = 0; i < program->routines.count; i++) {
        const Routine *routine = &program->routines.items[i];
        work_add(&of_roots, routine->root_calls, model->work[i]);
        for (size_t j = 0; j < routine->body.graph.nodes.count; j++)
            essentials += routine->calls * routine->frequencies[j] * routine->essentials[j];
    }
    double guessed = of_roots.all > 0 ? essentials * of_roots.guessed / of_roots.all : 0;
    return pow(1 + guessed / TRUSTED_WORK, -SHRINKAGE);
}

void model_estimate(Program *program)
{
    Arena *arena = program->arena;
    size_t count = program->routines.count;
    Model model = {
        .program = program,
        .passed = ARENA_NEW(arena, Passed, count),
        .shapes = ARENA_NEW(arena, LoopShape *, count),
        .work = ARENA_NEW(arena, Work, count + program->groups.count),
    };
    for (size_t i = 0; i < count; i++)
        model.passed[i].parameters =
            ARENA_NEW(arena, Amount, LLVMCountParams(program->routines.items[i].body.function));

    failures_find(program);
    /* Every routine is in the order, since those that nothing calls are roots of little weight. */
    const IndexList *order = &program->calls.order;
    for (size_t i = 1; i < order->count; i++)
        if (call_target(order->items[i]) < count)
            pass_constants(&model, call_target(order->items[i]));
    for (size_t i = order->count; i-- > 1;) {
        uint32_t target = call_target(order->items[i]);
        if (target < count)
            weigh_routine(&model, target);
        else
            weigh_group(&model, target);
    }
    count_calls(program);
    program->scale = find_scale(&model);
}
