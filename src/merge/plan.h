/* The plan of a shared body: all that is decided before any IR is built.
 *
 * Each member follows its own path through the rows, and so executes exactly its own instructions
 * in its own order. Where paths part, a fork tests the member's identifier. Values travel in
 * variables, which emit.c turns back into SSA form. A variable holds at most one local of each
 * member, so members can share it without disturbing each other.
 */
#ifndef TAILOR_MERGE_PLAN_H
#define TAILOR_MERGE_PLAN_H

#include "merge/align.h"
#include "merge/usage.h"

/* Its place in the plan is its identifier. */
typedef struct {
    uint32_t candidate; /* the merger's number for it */
    const Body *body;
    const uint32_t *rows; /* for each step */
    Usage usage;
    const double *weights; /* for each step, from its heat; NULL unless it is compiled for speed */
    uint32_t leader;       /* the first member with the same structure and rows */
    uint32_t *variables;   /* for each local; the leader's array */
    uint32_t *parameters;  /* for each argument; the leader's array */
    uint32_t result;       /* its place among the results, or NO_INDEX */
} Member;

typedef struct {
    LLVMTypeRef type;
    bool is_slot; /* memory in the frame, whose address is the value */
    bool keeps_markers;
    uint64_t size_bytes;
    unsigned alignment;
} Variable;

typedef enum {
    DELIVER_ARGUMENT,
    DELIVER_SELECT,
    DELIVER_LINEAR, /* base + identifier * slope */
    DELIVER_TABLE,
    DELIVER_RELATIVE_TABLE, /* as a 32-bit distance from the table's row */
} Delivery;

/* A constant that differs between members. */
typedef struct {
    LLVMTypeRef type;
    LLVMValueRef *values; /* for each member; NULL where it does not matter */
    uint32_t uses;
    Delivery delivery;
    uint32_t place;         /* its parameter */
    LLVMTypeRef field_type; /* in a table; integers are sign-extended from it */
    LLVMValueRef base;
    LLVMValueRef slope;
} Column;

typedef enum {
    SOURCE_CONSTANT,
    SOURCE_VARIABLE,
    SOURCE_COLUMN, /* plus `constant`, if there is one */
} SourceKind;

typedef struct {
    SourceKind kind;
    uint32_t index;
    LLVMValueRef constant;
    IndexList members; /* ascending; left empty when there is no other choice */
} Choice;

/* Where one operand comes from. With no choices, any value will do. */
typedef struct {
    Choice *choices;
    uint32_t count;
} Selection;

typedef struct {
    uint32_t target;   /* a row */
    IndexList members; /* ascending */
    Selection *moves;  /* for each of the target's joins; NULL if none needs a value */
} Arm;

typedef struct {
    VECTOR(Arm) arms;
    uint32_t exit; /* the first of its row's exits that leads here */
} Fork;

typedef struct {
    uint32_t member;
    const Step *step;
} Entry;

typedef struct {
    VECTOR(Entry) entries; /* by member; empty for a row of members that were left out */
    Selection *operands;
    Fork **exits; /* one for each successor of a terminator, else one; repeats are shared */
    uint32_t exit_count;
    IndexList joins;        /* the variables that a label's phis set */
    VECTOR(Marker) markers; /* with variables for slots */
    uint32_t predecessors;
    bool starts_block;
} Row;

typedef struct {
    LLVMTypeRef type;
    const void *kind; /* values of one kind can take turns in it; NULL for a register's worth */
} Place;

typedef VECTOR(Place) PlaceList;

typedef struct {
    Arena *arena;
    LLVMModuleRef module;
    Member *members;
    uint32_t member_count;
    Row *rows;
    IndexList order;
    Fork entry;
    VECTOR(Variable) variables;
    VECTOR(Column) columns;
    PlaceList parameters; /* the members' own; the identifier and constants follow */
    PlaceList results;
    uint32_t dispatch_count; /* forks and selections that test the identifier */
    /* Set by constants_deliver: */
    bool has_identifier;
    uint32_t parameter_count;
} Plan;

/* Plans a body for any subset of an alignment's members. Of each, `candidate`, `body`, `rows`,
 * `usage` and `weights` must be set. */
Plan *plan_build(Arena *arena, const Alignment *alignment, const Member *members, uint32_t count);

static inline bool column_is_in_table(const Column *column)
{
    return column->delivery == DELIVER_TABLE || column->delivery == DELIVER_RELATIVE_TABLE;
}

static inline const Step *row_step(const Row *row)
{
    return row->entries.items[0].step;
}

/* The variable that holds a row's result, or NO_INDEX. */
static inline uint32_t row_variable(const Plan *plan, const Row *row)
{
    uint32_t result = row_step(row)->result;
    return result == NO_INDEX ? result
                              : plan->members[row->entries.items[0].member].variables[result];
}

#endif
