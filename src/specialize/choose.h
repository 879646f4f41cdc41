/* Putting candidates on trial, and spending the budget on the best. */
#ifndef TAILOR_SPECIALIZE_CHOOSE_H
#define TAILOR_SPECIALIZE_CHOOSE_H

#include "specialize/specializer.h"

/* Returns the chosen candidates in the order of choice, and gives every other one its refusal.
 * Their regions do not overlap. Marks the clones that they need as wanted. */
IndexList choose_candidates(Specializer *specializer);

#endif
