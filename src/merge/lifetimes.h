/* Lifetime markers for a shared body's stack slots. */
#ifndef TAILOR_MERGE_LIFETIMES_H
#define TAILOR_MERGE_LIFETIMES_H

#include "merge/plan.h"

/* For a plan that is to be emitted. Sets each row's markers and each slot's `keeps_markers`. */
void lifetimes_place(Plan *plan);

#endif
