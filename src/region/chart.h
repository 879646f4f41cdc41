/* The module as the region merger sees it: a graph of the instructions that become code.
 *
 * What generates none is left out, so that it cannot spoil a match: constant offsets, which become
 * part of the operands that use them, and jumps and lifetime markers, which become part of the
 * links between items. Blocks do not appear at all, so a call can match an invoke.
 */
#ifndef TAILOR_REGION_CHART_H
#define TAILOR_REGION_CHART_H

#include "region/prices.h"
#include "shrink/shrinker.h"

typedef struct {
    LLVMValueRef value;
    LLVMValueRef root; /* the value without its constant offset */
    int64_t offset;
    uint32_t item;     /* that computes the root, or NO_INDEX */
    uint32_t slot;     /* that the root is, or NO_INDEX */
    uint32_t position; /* among the instruction's operands */
    bool is_constant;
} Input;

typedef struct {
    uint32_t slot;
    bool starts;
} Mark;

typedef struct {
    uint32_t target;
    uint32_t ordinal; /* among the links to the target; a phi's inputs are in this order */
    LLVMValueRef via; /* the terminator that enters the target's block, or NULL within a block */
    const Mark *marks;
    uint32_t mark_count;
} Link;

typedef enum {
    ITEM_PLAIN,
    ITEM_CALL,   /* one link */
    ITEM_INVOKE, /* two: the second unwinds */
    ITEM_BRANCH, /* a link for each successor; `unreachable` has none */
    ITEM_PHI,
    ITEM_PAD,
    ITEM_RESUME,
} ItemKind;

typedef struct {
    LLVMValueRef instruction;
    Input *inputs;
    Link *links;
    uint32_t input_count;
    uint32_t link_count;
    uint32_t host;
    uint32_t shape;   /* equal where one can stand for the other; NO_INDEX if it must stay */
    uint32_t clauses; /* of a pad: equal for pads that stop the same exceptions */
    uint32_t uses;    /* inputs that refer to it */
    uint32_t entries; /* links that lead to it */
    uint32_t loops;   /* how many of those come from behind */
    uint32_t reach;   /* how many items can be reached only through it, without a join */
    int32_t bytes;    /* a rough guess */
    ItemKind kind;
    bool may_unwind;
    bool is_inner; /* a phi or pad that follows a phi, and so cannot be jumped to */
    bool follows_call;
    bool is_taken; /* by a chosen region */
} Item;

/* A local variable in memory. */
typedef struct {
    LLVMValueRef variable;
    uint64_t bytes;
    uint32_t uses;
    VECTOR(const Link *) starts; /* the links on which its life begins */
} Slot;

/* A function that holds items. */
typedef struct {
    LLVMValueRef function;
    bool has_pads;
    bool has_slots; /* or anything else in its frame that a callee may see */
    bool is_leaf;
    bool is_recursive;
} Host;

typedef struct {
    Arena arena;
    const Shrinker *shrinker;
    Prices prices;
    VECTOR(Host) hosts;
    VECTOR(Item) items; /* host by host, each in reverse postorder */
    VECTOR(Slot) slots;
    Map slots_by_variable;
    uint32_t *visited; /* for each item: see chart_stamp */
    uint32_t stamp;
} Chart;

/* Covers the functions whose parts may be shared. Valid until one of them changes. */
void chart_build(Chart *chart, Shrinker *shrinker);
void chart_destroy(Chart *chart);
/* Returns the first of `count` numbers that are greater than all in `visited`. */
uint32_t chart_stamp(Chart *chart, uint32_t count);

static inline Item *chart_item(const Chart *chart, uint32_t item)
{
    return &chart->items.items[item];
}

static inline const Host *chart_host(const Chart *chart, uint32_t item)
{
    return &chart->hosts.items[chart_item(chart, item)->host];
}

#endif
