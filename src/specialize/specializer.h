/* The specializer's state. */
#ifndef TAILOR_SPECIALIZE_SPECIALIZER_H
#define TAILOR_SPECIALIZE_SPECIALIZER_H

#include "merge/key.h"
#include "merge/target.h"
#include "model/trees.h"
#include "report/report.h"
#include "specialize/candidate.h"
#include "specialize/shape.h"

/* A closer look than a trial takes at code with and without its constants, for the model. */
typedef struct {
    Dependents dependents;
    double folded_instructions; /* by the constants alone */
    double folded_work;
    CodeShape before; /* both optimized as in a trial */
    CodeShape after;
    CodeShape vectorized_before;
    CodeShape vectorized_after;
    double cost_before; /* of the vectorized code, at the target's prices */
    double cost_after;
} Study;

/* A function with some of its parameters constant. All calls that pass those share it. */
typedef struct {
    LLVMValueRef function;
    LLVMValueRef *constants; /* for each parameter; NULL for one that stays variable */
    Trial trial;
    const Study *study; /* NULL until it is needed */
    bool is_tried;
    bool is_legal;
    bool pays;         /* enough to be worth a clone */
    bool is_wanted;    /* by a candidate that was chosen */
    LLVMValueRef made; /* NULL until the end */
} Clone;

typedef struct {
    Arena arena;
    LLVMModuleRef module;
    const Options *options;
    Report *report;
    Target target;
    FoldingParameters folding;
    ProgramWork program;
    CandidateList candidates;
    KeyTable clone_keys; /* a key's number is its clone's place */
    VECTOR(Clone *) clones;
    VECTOR(Clone *)
    wanted; /* in the order of choice, which does not depend on what else was tried */
    uint64_t tried_instructions;
    bool has_unlimited_trials;
    Model model; /* read only if it is needed */
} Specializer;

#endif
