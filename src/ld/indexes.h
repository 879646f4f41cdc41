/* Distributed ThinLTO: each job is put where its build system expects the module's index, so that
 * it is shipped and cached as the index would be. */
#ifndef TAILOR_LD_INDEXES_H
#define TAILOR_LD_INDEXES_H

#include "support/arena.h"
#include "support/error.h"

/* After --thinlto-index-only. `replacement` is that of --thinlto-prefix-replace, or NULL. */
bool indexes_replace(const char *jobs, StringList module_ids, const char *replacement,
                     Error *error);
/* For the list of jobs that lld gives to a --thinlto-distributor. */
bool indexes_replace_listed(const char *jobs, const char *list_path, Error *error);

#endif
