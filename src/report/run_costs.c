/* A merged body has no counts, and its branches on the member defeat the estimate. So costs are
 * taken before shrinking, and follow the code by name: into a merged function, or into the callers
 * of one that was inlined. The work of a shared region stays with the functions that it came from.
 */
#include "report/run_costs.h"

#include "cost/cost.h"
#include "specialize/guard.h"
#include "support/hash.h"
#include "llvm/flow.h"
#include "llvm/ir.h"
#include "llvm/walk.h"

enum {
    /* Of functions inlined into each other. It also ends the cycles of dead recursive code. */
    LONGEST_CHAIN = 16,
};

typedef struct {
    uint64_t name; /* hashed */
    RunCost run;
    double incoming_calls;
} Original;

typedef struct {
    uint32_t caller;
    uint32_t callee;
    double calls;
} Inflow;

struct RunCosts {
    Arena *arena;
    VECTOR(Original) originals;
    VECTOR(Inflow) inflows;
    size_t first_merge;
};

static bool has_count(LLVMValueRef function)
{
    uint64_t entries = 0;
    return bridge_entry_count(function, &entries);
}

static bool are_all_calls_counted(LLVMValueRef function)
{
    FOR_EACH_USE (use, function)
        if (!bridge_is_callee(use) || !has_count(function_of(LLVMGetUser(use))))
            return false;
    return has_local_linkage(function) && has_count(function);
}

static void add_inflows(RunCosts *costs, const FunctionCost *function, uint32_t caller)
{
    for (size_t i = 0; i < function->sites.count; i++) {
        const CallCost *site = &function->sites.items[i];
        double calls = function->calls * site->frequency;
        if (site->is_indirect || !(calls > 0))
            continue;
        costs->originals.items[site->callee].incoming_calls += calls;
        VECTOR_PUSH(costs->arena, &costs->inflows, (Inflow){caller, site->callee, calls});
    }
}

/* The calls that a function had in training. Guards overstate their misses on purpose. */
static double true_calls(const Report *report, const char *name, double incoming_calls)
{
    if (strstr(name, ".specialized."))
        return incoming_calls * (1 + GENERIC_SHARE);
    for (size_t i = 0; i < report->specializations.count; i++) {
        const ReportSpecialization *entry = &report->specializations.items[i];
        if (!entry->caller || strcmp(entry->function.name, name) != 0)
            continue;
        for (size_t j = 0; j < entry->variant_count; j++)
            incoming_calls -= (double)entry->executions * entry->variants[j].share * GENERIC_SHARE /
                              (1 + GENERIC_SHARE);
    }
    return MAX(incoming_calls, 0);
}

static void keep(RunCosts *costs, const CostEstimate *estimate, const Report *report)
{
    const FunctionCost *functions = estimate->functions.items;
    for (size_t i = 0; i < estimate->functions.count; i++)
        VECTOR_PUSH(costs->arena, &costs->originals,
                    (Original){.name = hash_string(0, name_of(functions[i].function)),
                               .run = {functions[i].cost, has_count(functions[i].function)}});
    for (uint32_t i = 0; i < costs->originals.count; i++)
        add_inflows(costs, &functions[i], i);
    /* A specialized copy and its generic function both carry the counts of the original. */
    for (size_t i = 0; i < costs->originals.count; i++) {
        Original *original = &costs->originals.items[i];
        double calls = true_calls(report, name_of(functions[i].function), original->incoming_calls);
        if (calls < functions[i].calls && are_all_calls_counted(functions[i].function))
            original->run.cost *= calls / functions[i].calls;
    }
}

RunCosts *run_costs_estimate(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                             const Report *report, Error *error)
{
    RunCosts *costs = ARENA_NEW(arena, RunCosts, 1);
    *costs = (RunCosts){.arena = arena, .first_merge = report->merges.count};
    Arena scratch = {0};
    CostSettings settings = cost_default_settings();
    CostEstimate estimate;
    bool ok = cost_estimate(&scratch, module, machine, &settings, &estimate, error);
    if (ok)
        keep(costs, &estimate, report);
    arena_release(&scratch);
    return ok ? costs : NULL;
}

/* From a hashed name to the function that now holds its code. A later merge may take in an earlier
 * one. */
static Map find_homes(const RunCosts *costs, const Report *report, const LLVMValueRef *functions,
                      size_t count)
{
    Map homes = {0};
    for (uint32_t i = 0; i < count; i++)
        map_put(costs->arena, &homes, hash_string(0, name_of(functions[i])), i);
    for (size_t i = report->merges.count; i-- > costs->first_merge;) {
        const ReportMerge *merge = &report->merges.items[i];
        uint32_t home = map_get(&homes, hash_string(0, merge->merged));
        for (size_t j = 0; j < merge->member_count; j++)
            map_put(costs->arena, &homes, hash_string(0, merge->members[j].function.name), home);
    }
    return homes;
}

/* Splits the cost of each function that is gone among its callers. */
static void pass_to_callers(RunCosts *costs, const uint32_t *homes, double *passing)
{
    Original *originals = costs->originals.items;
    for (size_t i = 0; i < costs->originals.count; i++) {
        passing[i] = homes[i] == NO_INDEX ? originals[i].run.cost : 0;
        originals[i].run.cost -= passing[i];
    }
    for (size_t i = 0; i < costs->inflows.count; i++) {
        Inflow inflow = costs->inflows.items[i];
        originals[inflow.caller].run.cost +=
            passing[inflow.callee] * (inflow.calls / originals[inflow.callee].incoming_calls);
    }
}

RunCost *run_costs_carry(RunCosts *costs, const Report *report, const LLVMValueRef *functions,
                         size_t count)
{
    Map by_name = find_homes(costs, report, functions, count);
    uint32_t *homes = ARENA_NEW(costs->arena, uint32_t, costs->originals.count);
    for (size_t i = 0; i < costs->originals.count; i++)
        homes[i] = map_get(&by_name, costs->originals.items[i].name);
    double *passing = ARENA_NEW(costs->arena, double, costs->originals.count);
    for (int round = 0; round < LONGEST_CHAIN; round++)
        pass_to_callers(costs, homes, passing);

    RunCost *carried = ARENA_NEW(costs->arena, RunCost, count);
    for (size_t i = 0; i < costs->originals.count; i++) {
        if (homes[i] == NO_INDEX)
            continue;
        carried[homes[i]].cost += costs->originals.items[i].run.cost;
        carried[homes[i]].is_profiled |= costs->originals.items[i].run.is_profiled;
    }
    return carried;
}
