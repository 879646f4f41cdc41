/* Builds variants by repeating only the links whose choices differ from the baseline's. */
#ifndef TAILOR_TUNE_RELINK_H
#define TAILOR_TUNE_RELINK_H

#include "tune/testbed.h"

/* Repeats every link with the baseline's plan, and gives the hash of each output, or 0 if the link
 * failed. Sources on a link's line are first compiled, and their objects take their place. */
bool relink_rehearse(Testbed *testbed, uint64_t *hashes, Error *error);
bool relink_variants(Testbed *testbed, VariantList variants, double deadline, Error *error);

#endif
