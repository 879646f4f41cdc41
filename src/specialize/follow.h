/* Taking the candidates that a plan names. */
#ifndef TAILOR_SPECIALIZE_FOLLOW_H
#define TAILOR_SPECIALIZE_FOLLOW_H

#include "specialize/saved_plan.h"
#include "specialize/specializer.h"

/* In place of choose_candidates. Warns of the entries that no longer match. */
IndexList follow_plan(Specializer *specializer, const SavedPlan *plan);

#endif
