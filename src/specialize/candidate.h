/* Candidates: a region of hot code, and the values that it might be copied for.
 *
 * One mechanism serves every kind. The region is a call, a loop, or the code between a load and its
 * uses. A guard in front of it picks a copy in which the values are constants, and calls in that
 * copy then go, unguarded, to clones made for their constant arguments.
 */
#ifndef TAILOR_SPECIALIZE_CANDIDATE_H
#define TAILOR_SPECIALIZE_CANDIDATE_H

#include "profile/annotation.h"
#include "profile/sites.h"
#include "specialize/refusal.h"
#include "specialize/work.h"

enum {
    /* The paper's limit: further values are too rare to pay. */
    MAX_VARIANTS = 5,
};

typedef VECTOR(LLVMBasicBlockRef) BlockList;

/* What a trial found, for one entry to the code. */
typedef struct {
    double generic_work;
    double gain;      /* with that of the clones */
    double hope;      /* what the gain looked like before optimizing, generously */
    uint64_t bytes;   /* without the clones */
    IndexList clones; /* that its calls would go to */
} Trial;

typedef struct {
    LLVMValueRef constants[MAX_SITE_OPERANDS]; /* NULL for an operand that stays variable */
    double share;                              /* of the entries, in training */
    Trial trial;
} Variant;

typedef struct {
    Variant items[MAX_VARIANTS];
    size_t count;
} VariantList;

typedef struct {
    LLVMValueRef function;
    LLVMValueRef anchor;
    uint32_t site; /* the anchor's ordinal in the function, by which plans name it */
    /* NULL for a call whose arguments are constants already, and which needs no guard. */
    const AnnotatedSite *annotated;
    uint32_t usable; /* a bit for each operand that can be guarded */
    BlockList region;
    double entries; /* in training */
    double work;    /* of all entries, callees included */
    VariantList variants;
    Refusal refusal;
    /* Set once it has been weighed: */
    double gain_percent;
    uint64_t added_bytes;
} Candidate;

typedef VECTOR(Candidate) CandidateList;

/* The block in front of a guarded candidate's region, and the only way into it. */
static inline LLVMBasicBlockRef candidate_guard_block(const Candidate *candidate)
{
    LLVMValueRef first = LLVMBasicBlockAsValue(candidate->region.items[0]);
    return LLVMGetInstructionParent(LLVMGetUser(LLVMGetFirstUse(first)));
}

/* "call", "loop", "load" or "constants". */
const char *candidate_kind(const Candidate *candidate);
/* The callee of a call, and else the function that holds the region. */
LLVMValueRef candidate_copied_function(const Candidate *candidate);
/* After its trial: a call with constant arguments changes nothing unless it gets a clone. */
bool candidate_changes_code(const Candidate *candidate);
void candidate_add_guarded_values(Arena *arena, const Candidate *candidate, ValueList *values);
/* Two candidates can both be applied unless they share a block of their regions or guards. */
void candidate_mark_blocks(Arena *arena, const Candidate *candidate, Map *blocks);
bool candidate_meets_blocks(const Candidate *candidate, const Map *blocks);

/* Adds the function's candidates. Splits its blocks where a hot candidate's region starts or ends.
 * Those whose work is below `least_work` are refused as cold. */
void candidates_find(Arena *arena, const ProgramWork *program, const FoldingParameters *folding,
                     LLVMValueRef function, double least_work, CandidateList *candidates);

#endif
