/* Keeps the baseline's files, and finds the cheapest way to build variants that gives its bytes. */
#ifndef TAILOR_TUNE_BASELINE_H
#define TAILOR_TUNE_BASELINE_H

#include "tune/testbed.h"

/* Makes `outputs`, which the build has just left, the workspace's products. */
bool baseline_keep(Testbed *testbed, StringList outputs, Error *error);

/* Decides between repeating links and building again. `linked` names the outputs of all of the
 * build's links. If building again gives other bytes, those become the baseline, and `*is_stable`
 * is false. */
bool baseline_reproduce(Testbed *testbed, StringList linked, bool *is_stable, Error *error);

#endif
