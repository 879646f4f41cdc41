/* The methods' names, and the default assumptions. */
#include "cost/cost.h"

#include <string.h>

static const char *const BRANCH_NAMES[] = {
    [BRANCHES_HIERARCHICAL] = "hierarchical",
    [BRANCHES_FUSION] = "fusion",
    [BRANCHES_LONGEST] = "longest",
    [BRANCHES_EQUAL] = "equal",
};

static const char *const LOCAL_NAMES[] = {
    [LOCAL_MASS_PROPAGATION] = "massPropagation",
    [LOCAL_PROPAGATION] = "localPropagation",
    [LOCAL_NESTING] = "localNesting",
};

static const char *const GLOBAL_NAMES[] = {
    [GLOBAL_ONE] = "one",
    [GLOBAL_PROPAGATION] = "globalPropagation",
    [GLOBAL_NESTING] = "globalNesting",
};

enum {
    PAPER_METHOD_COUNT = 21,
    METHOD_COUNT = PAPER_METHOD_COUNT + 2,
};

CostSettings cost_default_settings(void)
{
    /* Fitted on the `fit` programs of bench/cost.py, whose scores change little near these. */
    return (CostSettings){.unknown_trips = 48, .recursion_factor = 3, .external_call = 20};
}

/* LLVM's block frequencies cannot be given other probabilities, and the paper uses LLVM's
 * probabilities with nothing else. */
static bool is_meaningful(BranchMethod branches, LocalMethod local)
{
    return (branches == BRANCHES_HIERARCHICAL) == (local == LOCAL_MASS_PROPAGATION);
}

static void list_methods(CostSettings methods[METHOD_COUNT])
{
    size_t count = 0;
    methods[count++] = (CostSettings){0};
    for (BranchMethod branches = BRANCHES_HIERARCHICAL; branches <= BRANCHES_EQUAL; branches++)
        for (LocalMethod local = LOCAL_MASS_PROPAGATION; local <= LOCAL_NESTING; local++)
            for (GlobalMethod global = GLOBAL_ONE; global <= GLOBAL_NESTING; global++)
                if (is_meaningful(branches, local))
                    methods[count++] =
                        (CostSettings){.branches = branches, .local = local, .global = global};
    methods[count] =
        (CostSettings){.branches = BRANCHES_EQUAL, .local = LOCAL_ONE, .global = GLOBAL_ONE};
}

bool cost_is_default_method(const CostSettings *settings)
{
    return settings->local != LOCAL_ONE &&
           (settings->branches == BRANCHES_DEFAULT || settings->local == LOCAL_DEFAULT ||
            settings->global == GLOBAL_DEFAULT);
}

const char *cost_method_name(Arena *arena, const CostSettings *settings)
{
    if (cost_is_default_method(settings))
        return "default";
    if (settings->local == LOCAL_ONE)
        return "one-pure";
    return arena_format(arena, "%s+%s+%s", BRANCH_NAMES[settings->branches],
                        LOCAL_NAMES[settings->local], GLOBAL_NAMES[settings->global]);
}

StringList cost_method_names(Arena *arena)
{
    CostSettings methods[METHOD_COUNT];
    list_methods(methods);
    StringList names = {0};
    for (size_t i = 0; i < METHOD_COUNT; i++)
        VECTOR_PUSH(arena, &names, cost_method_name(arena, &methods[i]));
    return names;
}

bool cost_parse_method(CostSettings *settings, const char *name, Error *error)
{
    CostSettings methods[METHOD_COUNT];
    list_methods(methods);
    Arena arena = {0};
    size_t found = 0;
    while (found < METHOD_COUNT && strcmp(name, cost_method_name(&arena, &methods[found])) != 0)
        found++;
    arena_release(&arena);
    if (found == METHOD_COUNT)
        return error_set(error,
                         "unknown method '%s'; use default, one-pure or BP+LF+GF, where BP+LF is "
                         "hierarchical+massPropagation, or one of fusion, longest and equal with "
                         "localPropagation or localNesting, and GF is one, globalPropagation or "
                         "globalNesting",
                         name);
    settings->branches = methods[found].branches;
    settings->local = methods[found].local;
    settings->global = methods[found].global;
    return true;
}

static const char *const PRICES[] = {[PRICE_DEFAULT] = "default",
                                     [PRICE_CODE_SIZE] = "code-size",
                                     [PRICE_LATENCY] = "latency",
                                     [PRICE_THROUGHPUT] = "throughput"};

const char *cost_price_name(PriceKind price)
{
    return PRICES[price];
}

bool cost_parse_price(CostSettings *settings, const char *name, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(PRICES); i++) {
        if (strcmp(name, PRICES[i]) == 0) {
            settings->price = (PriceKind)i;
            return true;
        }
    }
    return error_set(error, "unknown price '%s'; use code-size, latency or throughput", name);
}
