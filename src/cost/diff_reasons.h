/* What changed in the loops and calls of one function. */
#ifndef TAILOR_COST_DIFF_REASONS_H
#define TAILOR_COST_DIFF_REASONS_H

#include "cost/diff_match.h"

typedef struct {
    StringList sentences;
    bool repeats_more; /* a loop is new, deeper or longer, or has gained a call */
    bool lost_callee;  /* so what looks new may only have been inlined */
} Findings;

/* `function` is a matched one of the new version. `prices` is what a call costs, for each function
 * of the old version, and ranks the findings about calls. */
Findings diff_find_reasons(Arena *arena, const Matching *matching, uint32_t function,
                           const double *prices);

#endif
