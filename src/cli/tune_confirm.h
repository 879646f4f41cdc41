/* The end of `tailor tune`: races the finalists, and confirms the winner. */
#ifndef TAILOR_CLI_TUNE_CONFIRM_H
#define TAILOR_CLI_TUNE_CONFIRM_H

#include "cli/tune_request.h"

/* The seconds of the budget that the search must leave. */
double tune_confirm_reserve(const Session *session, const TuneRequest *request, size_t finalists);

/* `*winner` is NULL if no finalist behaved. Otherwise its change comes from runs that had no part
 * in choosing it, and may well be insignificant. */
bool tune_confirm(Session *session, const TuneRequest *request, VariantList finalists,
                  const Variant **winner, Error *error);

#endif
