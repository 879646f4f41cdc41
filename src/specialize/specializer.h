/* The specializer's state. */
#ifndef TAILOR_SPECIALIZE_SPECIALIZER_H
#define TAILOR_SPECIALIZE_SPECIALIZER_H

#include "merge/key.h"
#include "merge/target.h"
#include "report/report.h"
#include "specialize/candidate.h"

/* A function with some of its parameters constant. All calls that pass those share it. */
typedef struct {
    LLVMValueRef function;
    LLVMValueRef *constants; /* for each parameter; NULL for one that stays variable */
    Trial trial;
    bool is_tried;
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
    uint64_t tried_instructions;
} Specializer;

#endif
