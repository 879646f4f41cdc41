/* What the plugin has told the wrapper of a link. See Handoff.receipt. */
#ifndef TAILOR_CC_RECEIPT_H
#define TAILOR_CC_RECEIPT_H

#include "support/error.h"

/* Writes the report of a ThinLTO link from its parts. `plugin_ran` tells whether Tailor had
 * anything to work on. */
bool receipt_settle(const char *path, bool *plugin_ran, Error *error);

#endif
