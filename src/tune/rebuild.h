/* Builds a variant by removing the products and running the user's build again. */
#ifndef TAILOR_TUNE_REBUILD_H
#define TAILOR_TUNE_REBUILD_H

#include "tune/testbed.h"

/* Requires the environment of build_recipe_export_compilers. The products may be missing
 * afterwards, until a variant is put in place. */
bool rebuild_variant(Testbed *testbed, Variant *variant, double deadline, Error *error);

#endif
