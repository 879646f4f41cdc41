/* Putting a candidate's variants on trial, and finding the fewest values that keep their gain. */
#ifndef TAILOR_SPECIALIZE_NARROW_H
#define TAILOR_SPECIALIZE_NARROW_H

#include "specialize/specializer.h"

/* Both give each variant its trial. The first keeps the variants as they are. */
void narrow_try_as_is(Specializer *specializer, Candidate *candidate);
void narrow_operands(Specializer *specializer, Candidate *candidate);

#endif
