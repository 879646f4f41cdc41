/* Telling the user: entries in the report, and LLVM remarks. */
#ifndef TAILOR_SPECIALIZE_RECORD_H
#define TAILOR_SPECIALIZE_RECORD_H

#include "specialize/specializer.h"

/* Call before any code changes. `first_index` numbers the first of the chosen for bisect. */
void record_candidates(Specializer *specializer, const IndexList *chosen, uint32_t first_index);

#endif
