/* Where the stack slots of a shared body are alive. */
#ifndef TAILOR_MERGE_LIFETIMES_H
#define TAILOR_MERGE_LIFETIMES_H

#include "merge/plan.h"

/* Fills in the rows' markers, and says which slots keep theirs. Returns the bytes that the slots
 * will probably take, once the code generator has overlaid them. */
uint64_t lifetimes_place(Plan *plan);

#endif
