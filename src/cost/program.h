/* What every method starts from: a module's bodies, its calls and where a run begins. */
#ifndef TAILOR_COST_PROGRAM_H
#define TAILOR_COST_PROGRAM_H

#include "cost/body.h"
#include "cost/cost.h"

typedef struct {
    LLVMValueRef call;
    uint32_t block;
    uint32_t target; /* a routine, or after those, a group */
} Site;

/* A function with a body, and what a method finds for it. */
typedef struct {
    Body body;
    VECTOR(Site) sites; /* in the order of their blocks */
    bool is_address_taken;
    double root_calls;     /* entries from outside the module */
    double calls;          /* all entries */
    double *probabilities; /* of each edge */
    double *frequencies;   /* of each block */
    double *prices;        /* of each block */
    TripSource *sources;   /* of each loop */
    bool is_measured;      /* its probabilities and frequencies come from a profile */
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
    VECTOR(TargetGroup) groups;
    /* Node 0 is the world outside, with an edge to each root. Then come the routines, with an edge
     * for each site, and the groups, with an edge for each member. */
    Graph calls;
} Program;

static inline uint32_t call_node(uint32_t target)
{
    return target + 1;
}

/* Reads the bodies, sites, groups and roots. Fails for an entry that the module lacks. */
bool program_read(Program *program, Error *error);
/* The calls that each edge of the call graph stands for, once frequencies are known. */
double *program_call_weights(const Program *program);

#endif
