/* The two baselines of the RIFS paper, for comparison. Both specialize only on arguments. */
#ifndef TAILOR_SPECIALIZE_PUBLISHED_H
#define TAILOR_SPECIALIZE_PUBLISHED_H

#include "specialize/specializer.h"

/* Each leaves the candidate only the variants that the baseline takes, or returns false. */

/* Ali and Rohou (2017): a hot function's loop bound that held at least 500 times. */
bool published_ali(Candidate *candidate);
/* Perianayagam and others (2006): the functions that make up 90% of executed instructions. */
bool published_perianayagam(const Specializer *specializer, Candidate *candidate);

#endif
