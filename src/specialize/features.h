/* What the model is told about a candidate. docs/model.md lists the features. */
#ifndef TAILOR_SPECIALIZE_FEATURES_H
#define TAILOR_SPECIALIZE_FEATURES_H

#include "model/features.h"
#include "specialize/specializer.h"

/* The candidate's variants must have had their trials. Leaves the module as it was. */
FeatureList features_of(Arena *arena, Specializer *specializer, const Candidate *candidate);
/* The same names, with values that mean nothing. */
FeatureList features_blank(Arena *arena);

#endif
