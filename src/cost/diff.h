/* Which functions got dearer from one version of a program to the next, and why. */
#ifndef TAILOR_COST_DIFF_H
#define TAILOR_COST_DIFF_H

#include "cost/digest.h"

/* A function whose edit costs time, in itself or in what it calls. */
typedef struct {
    const DigestFunction *function;
    const DigestFunction *before; /* NULL for a new function */
    double added_cost;            /* in one run, so 0 if nothing calls it */
    double growth;                /* of one call, as a fraction */
    StringList reasons;           /* at least one */
} Regression;

/* A function whose own cost grew only because it is called more often. */
typedef struct {
    const DigestFunction *function;
    const DigestFunction *before;
    const DigestFunction *caller; /* the one whose calls grew most */
    const DigestFunction *cause;  /* the regression behind that, or NULL */
} Consequence;

typedef struct {
    double old_total;
    double new_total;
    double change_percent;            /* 100 if the old total was 0 and the new one is not */
    VECTOR(Regression) regressions;   /* by added cost, the greatest first */
    VECTOR(Consequence) consequences; /* likewise */
} CostDiff;

/* The result points into both digests. */
CostDiff diff_compare(Arena *arena, const Digest *before, const Digest *after);

#endif
