/* The search of `tailor tune`: tries batches of variants until time or ideas run out. */
#ifndef TAILOR_CLI_TUNE_SEARCH_H
#define TAILOR_CLI_TUNE_SEARCH_H

#include "cli/tune_request.h"

/* `*finalists` are the few variants with the best chance, the best first. Unless Slurm is used,
 * their files are in the store, and no two have the same bytes. `*is_complete` tells whether the
 * search ended by itself.
 */
bool tune_search(Session *session, const TuneRequest *request, VariantList *finalists,
                 bool *is_complete, Error *error);

#endif
