/* What the code says about how often each loop goes round. */
#ifndef TAILOR_COST_TRIPS_H
#define TAILOR_COST_TRIPS_H

#include "cost/values.h"

typedef struct {
    Amount count;     /* executions of the header, if the loop leaves by its counter */
    uint32_t test;    /* the node that tests the counter, or NO_INDEX if there is none */
    bool is_constant; /* the count owes nothing to the callers */
    double width;  /* iterations of the source's loop in one of this, as unrolled or vectorized */
    double peeled; /* iterations of the source's loop that were copied out in front */
    bool is_remainder; /* it does only what a wider loop beside it leaves over */
    bool is_resumed;   /* it only continues the loop around it, from which LLVM has split it */
} LoopShape;

/* One for each loop. */
LoopShape *trips_read(Arena *arena, Values *values, const Amount *parameters);

#endif
