/* What every method starts from: a module's bodies, its calls and where a run begins. */
#ifndef TAILOR_COST_PROGRAM_H
#define TAILOR_COST_PROGRAM_H

#include "cost/body.h"
#include "cost/cost.h"
#include "cost/liveness.h"

typedef struct {
    LLVMValueRef call;
    uint32_t block;
    uint32_t target;  /* a routine, or after those, a group */
    bool is_callback; /* the call hands its target to code outside the module */
    double repeats;   /* entries to the target for each execution of the call */
} Site;

/* A function with a body, and what a method finds for it. */
typedef struct {
    Body body;
    VECTOR(Site) sites;  /* in the order of their blocks */
    uint32_t site_count; /* of the direct calls to it */
    bool is_address_taken;
    double root_calls;     /* entries from outside the module */
    double calls;          /* all entries */
    double *probabilities; /* of each edge */
    double *frequencies;   /* of each block */
    double *prices;        /* of each block */
    TripSource *sources;   /* of each loop */
    bool is_measured;      /* its probabilities and frequencies come from a profile */

    /* Only the default method finds these. */
    bool is_live;
    bool is_stray; /* no call seems to get to it */
    bool never_returns;
    bool *fails;        /* of each block: every path from it runs straight into a failure */
    bool *is_cold;      /* of each block: it calls a function marked cold */
    double *essentials; /* of each block: its essential operations */
} Routine;

/* The routines that some indirect calls may reach, each as likely as the others. */
typedef struct {
    IndexList routines;
    uint32_t site_count;
} TargetGroup;

typedef struct {
    Arena *arena;
    LLVMModuleRef module;
    LLVMTargetMachineRef machine;
    const CostSettings *settings;
    VECTOR(Routine) routines; /* in module order */
    Map index;                /* function to routine */
    /* The routines in an order that does not depend on their names or places, as far as their
     * shapes tell them apart. It decides where cycles of calls are cut. */
    uint32_t *by_shape;
    Liveness liveness;
    VECTOR(TargetGroup) groups;
    /* Node 0 is the world outside, with an edge to each root. Then come the routines, with an edge
     * for each site, and the groups, with an edge for each member. */
    Graph calls;
    double scale; /* as in CostEstimate */
} Program;

static inline uint32_t call_node(uint32_t target)
{
    return target + 1;
}

static inline uint32_t call_target(uint32_t node)
{
    return node - 1;
}

static inline double site_frequency(const Routine *routine, const Site *site)
{
    return routine->frequencies[site->block] * site->repeats;
}

/* The routine that a function or an alias stands for, or NO_INDEX. */
uint32_t program_find(const Program *program, LLVMValueRef value);
/* Reads the bodies, sites, groups and roots. Fails for an entry that the module lacks. */
bool program_read(Program *program, Error *error);
/* The calls that each edge of the call graph stands for, once frequencies are known. */
double *program_call_weights(const Program *program);

#endif
