/* A function as the merger sees it: a sequence of steps over numbered locals.
 *
 * Phis, allocas and lifetime markers generate no code of their own, so they are not steps and
 * never break a run of matches. Unreachable blocks and debug intrinsics are left out.
 */
#ifndef TAILOR_MERGE_BODY_H
#define TAILOR_MERGE_BODY_H

#include "merge/shape.h"
#include "llvm/walk.h"

typedef struct {
    LLVMValueRef constant; /* NULL for a local */
    uint32_t local;
    uint32_t position; /* among the instruction's operands */
    uint32_t origin;   /* equal for locals that are probably counterparts */
} Operand;

typedef struct {
    uint32_t target;   /* a label step */
    Operand *incoming; /* one for each of its phis */
} Edge;

typedef struct {
    uint32_t slot; /* a local */
    bool starts;
} Marker;

typedef struct {
    LLVMValueRef instruction; /* for a label, its landing pad or NULL */
    uint64_t hash;            /* of the shape, and stable */
    Operand *operands;
    Edge *edges;
    Marker *markers; /* those that come just before it */
    uint32_t operand_count;
    uint32_t edge_count;
    uint32_t marker_count;
    uint32_t shape;
    uint32_t result;    /* a local, or NO_INDEX */
    uint32_t first_phi; /* of a label: its phis are consecutive locals */
    uint32_t phi_count;
    int32_t bytes; /* a rough guess */
    StepKind kind;
    bool ends_block;
} Step;

typedef enum {
    LOCAL_ARGUMENT,
    LOCAL_SLOT,
    LOCAL_PHI,
    LOCAL_RESULT,
} LocalKind;

typedef struct {
    LLVMValueRef value;
    LocalKind kind;
    uint32_t step;       /* where a phi or result is defined */
    uint64_t size_bytes; /* of a slot */
    bool has_lifetime;   /* a marker starts this slot's life */
} Local;

typedef struct {
    LLVMValueRef function;
    VECTOR(Step) steps;
    VECTOR(Local) locals; /* the arguments come first */
    ValueList hints;      /* assumptions, which a shared body must do without */
    LLVMValueRef personality;
    uint32_t family;    /* equal if the two may share a body */
    uint32_t structure; /* equal if, besides, only constants and stack slots differ */
    uint32_t identity;  /* equal if only promises differ */
    uint64_t structure_hash;
    uint64_t machine_hash; /* equal, as a rule, where the machine code is */
    bool makes_calls;
    bool has_unwind_entry;
} Body;

typedef enum {
    ORDER_REVERSE_POSTORDER,
    ORDER_BREADTH_FIRST,
} BlockOrder;

typedef struct {
    const Rules *rules;
    KeyTable *keys;
    BlockOrder order;
    bool divides_in_hardware;
    bool self_calls_are_direct; /* false where another definition may take the symbol over */
    bool keeps_tail_calls;
} BodySettings;

/* Requires a function that legality_check accepts. Valid until the function's code changes. */
const Body *body_build(Arena *arena, LLVMValueRef function, const BodySettings *settings);

#endif
