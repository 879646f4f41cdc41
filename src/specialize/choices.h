/* Listing in the report every way in which a link could specialize, for `tailor tune`. */
#ifndef TAILOR_SPECIALIZE_CHOICES_H
#define TAILOR_SPECIALIZE_CHOICES_H

#include "specialize/specializer.h"

/* `found` are the candidates as they were before the choice. Call before any code changes. */
void choices_list(Specializer *specializer, const Candidate *found, const IndexList *chosen);

#endif
