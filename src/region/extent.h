/* An extent: one place where a region occurs, with all that crosses its border.
 *
 * It is entered only at its first node. It may be left in several ways, and by exceptions if they
 * all go on at one place. It may hold the cleanups that those exceptions run on their way there:
 * sharing it is then the reverse of inlining through an invoke.
 */
#ifndef TAILOR_REGION_EXTENT_H
#define TAILOR_REGION_EXTENT_H

#include "region/chart.h"

enum {
    MOST_NODES = 250,
    MOST_EXITS = 4,
    /* In place of an exit's number: the exception goes on. */
    EXIT_UNWIND = MOST_EXITS,
};

typedef struct {
    const Input *input;
    uint32_t node; /* that computes it, or NO_INDEX if it comes from outside */
} Use;

typedef struct {
    const Link *link;
    uint32_t node; /* that it leads to, or NO_INDEX */
    uint32_t exit;
    /* What it gives to the phis of the node or to the joined values of the exit. */
    uint32_t first_use;
    uint32_t use_count;
} Way;

typedef struct {
    uint32_t item;
    uint32_t first_use; /* one for each input; none for a phi */
    uint32_t use_count;
    uint32_t first_way; /* one for each link, but none to a pad outside */
    uint32_t way_count;
    bool is_cleanup;   /* runs only while an exception passes */
    bool is_exception; /* its value is that exception */
    bool is_output;
} Node;

typedef struct {
    uint32_t target; /* an item */
    uint32_t way_count;
    uint32_t first_node; /* the first way that takes it: its node, and its link there */
    const Link *link;
    /* The target's phis that get different values on different ways. */
    IndexList joined;
} Exit;

typedef enum {
    UNWINDS_NEVER,
    UNWINDS_TO_CALLER,
    UNWINDS_TO_PAD,     /* every invoke has the same pad outside */
    UNWINDS_TO_CLEANUP, /* a new pad must pass the exception to code outside */
} Unwinding;

/* A link on which an exception arrives at the code outside. */
typedef struct {
    const Link *link;
    uint32_t node; /* that it comes from */
    uint32_t pad;  /* an item outside that lies between them, or NO_INDEX */
} Arrival;

typedef struct {
    Node *nodes;
    VECTOR(Use) uses;
    VECTOR(Way) ways;
    VECTOR(Arrival) arrivals;
    Exit exits[MOST_EXITS];
    uint32_t node_count;
    uint32_t exit_count;
    Unwinding unwinding;
    uint32_t pad; /* an item with the clauses that all of its pads have, or NO_INDEX */
    int32_t bytes;
    bool makes_calls;
    bool has_cleanups;
} Extent;

/* Returns false if these items, of one function and with the entry first, cannot be shared. */
bool extent_describe(Chart *chart, Arena *arena, const uint32_t *items, uint32_t count,
                     Extent *extent);
/* The rest of that check, which takes longer: no exception needs a value that is computed inside.
 */
bool extent_keeps_unwinding(Chart *chart, const Extent *extent);
/* Whether the two differ only in the values that come from outside, and in their outputs. */
bool extent_matches(const Chart *chart, const Extent *a, const Extent *b);
/* The node of an item, or NO_INDEX. */
uint32_t extent_find(const Extent *extent, uint32_t item);
/* Whether the value that this phi outside gets from the arrival is the exception. */
bool extent_passes_exception(const Chart *chart, const Extent *extent, const Arrival *arrival,
                             uint32_t phi);
/* How many phis begin at the item. */
uint32_t extent_phis_at(const Chart *chart, uint32_t item);

#endif
