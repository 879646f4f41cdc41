/* What changed in the loops and calls of one function. */
#ifndef TAILOR_COST_DIFF_REASONS_H
#define TAILOR_COST_DIFF_REASONS_H

#include "cost/diff_match.h"

typedef struct {
    StringList sentences;
    bool has_more_loops;      /* or a deeper or longer one */
    double looped_calls;      /* the cost added by calls that are in more loops than before */
    bool has_looped_call;     /* even if that is 0 */
    bool lost_callee;         /* so what looks new may only have been inlined, or replace it */
    const char *inlined_from; /* the one function that those loops and calls were written in */
} Findings;

/* `function` is a matched one of the new version. `prices` is what a call costs, for each function
 * of the old version, and ranks the findings about calls. */
Findings diff_find_reasons(Arena *arena, const Matching *matching, uint32_t function,
                           const double *prices);

#endif
