/* The estimate of what a module costs to run: the one source of frequencies for every user of them.
 *
 * Costs are relative. They rank the parts of a program, and builds of the same program.
 */
#ifndef TAILOR_COST_COST_H
#define TAILOR_COST_COST_H

#include "support/error.h"
#include "support/map.h"

#include <llvm-c/TargetMachine.h>
#include <stdbool.h>

typedef enum {
    BRANCHES_DEFAULT,
    BRANCHES_HIERARCHICAL,
    BRANCHES_FUSION,
    BRANCHES_LONGEST,
    BRANCHES_EQUAL,
} BranchMethod;

typedef enum {
    LOCAL_DEFAULT,
    LOCAL_MASS_PROPAGATION,
    LOCAL_PROPAGATION,
    LOCAL_NESTING,
    LOCAL_ONE, /* of one-pure */
} LocalMethod;

typedef enum {
    GLOBAL_DEFAULT,
    GLOBAL_ONE,
    GLOBAL_PROPAGATION,
    GLOBAL_NESTING,
} GlobalMethod;

typedef enum {
    PRICE_DEFAULT, /* code size for the paper's methods */
    PRICE_CODE_SIZE,
    PRICE_LATENCY,
    PRICE_THROUGHPUT,
} PriceKind;

typedef struct {
    BranchMethod branches;
    LocalMethod local;
    GlobalMethod global;
    PriceKind price;
    /* Assumptions. */
    double unknown_trips;    /* iterations of a small loop whose count is unknown */
    double recursion_factor; /* the most that a cycle of calls multiplies its entries */
    double external_call;    /* the cost of a call to an unknown function without a body */
    StringList entries;      /* the functions that a run starts in; empty to infer them */
    bool ignore_profile;     /* guess even where the IR has counts */
} CostSettings;

typedef enum {
    TRIPS_GUESSED,
    TRIPS_CONSTANT,     /* from the loop itself */
    TRIPS_FROM_CALLERS, /* from constants passed down the call graph */
    TRIPS_PROFILED,
} TripSource;

typedef struct {
    LLVMBasicBlockRef block;
    double frequency;      /* executions for each entry to the function */
    double price;          /* of one execution, without callees that have a body */
    double *probabilities; /* for each successor slot */
    uint32_t loop;         /* the innermost around it, or NO_INDEX */
} BlockCost;

typedef struct {
    uint32_t header; /* a place in the function's blocks */
    uint32_t parent; /* an earlier loop, or NO_INDEX */
    uint32_t depth;  /* from 1 */
    double trips;    /* executions of the header for each entry to the loop */
    TripSource source;
    double cost; /* its part of the function's cost, inner loops included */
} LoopCost;

enum {
    /* Where more indirect calls than this share more targets than this, each call lists only some
     * of them, so that the records stay in proportion to the module. `calls` counts them all. */
    COST_LISTED_TARGETS = 32,
};

typedef struct {
    LLVMValueRef call;
    uint32_t block;
    uint32_t callee;  /* a place in the estimate's functions */
    double frequency; /* for each entry to the caller; an indirect call has a record per target */
    bool is_indirect;
} CallCost;

typedef struct {
    LLVMValueRef function;
    double calls; /* entries in one run */
    double cost;  /* its own share of the total: `calls` times its blocks' frequency times price */
    bool is_root;
    bool is_recursive;
    bool is_profiled;
    VECTOR(BlockCost) blocks; /* in the function's order */
    VECTOR(LoopCost) loops;
    VECTOR(CallCost) sites; /* calls to functions with a body */
} FunctionCost;

/* Every figure is finite and not negative. Valid until the module changes. */
typedef struct {
    double total;
    /* To compare builds of one source, multiply each one's costs by its scale, which is above 0 and
     * at most 1. It discounts the guess at how much work a run does, which optimization moves far
     * more than it moves the work. Two versions of the source that are built alike share that
     * error, and are compared without it. */
    double scale;
    VECTOR(FunctionCost) functions; /* those with a body, in module order */
    Map index;                      /* function to place */
} CostEstimate;

CostSettings cost_default_settings(void);
/* Takes "default", "one-pure" or BP+LF+GF in the paper's names. The error lists what is valid. */
bool cost_parse_method(CostSettings *settings, const char *name, Error *error);
/* The default's parts do not mix with the paper's: naming one of them chooses all. */
bool cost_is_default_method(const CostSettings *settings);
const char *cost_method_name(Arena *arena, const CostSettings *settings);
/* The names of all meaningful methods, the default first. */
StringList cost_method_names(Arena *arena);
const char *cost_price_name(PriceKind price);
bool cost_parse_price(CostSettings *settings, const char *name, Error *error);

/* Leaves the module as it was. Fails only for an entry that the module does not define.
 * Without a machine, prices come from LLVM's generic model. */
bool cost_estimate(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                   const CostSettings *settings, CostEstimate *estimate, Error *error);

#endif
