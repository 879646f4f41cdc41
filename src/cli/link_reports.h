/* What the links of a build have said about themselves, read from a report folder. */
#ifndef TAILOR_CLI_LINK_REPORTS_H
#define TAILOR_CLI_LINK_REPORTS_H

#include "support/arena.h"
#include "support/error.h"

/* The absolute paths of the linked files. A missing folder has none. */
StringList link_reports_outputs(Arena *arena, const char *folder);
/* Prints what was specialized and merged in each output. */
void link_reports_summarize(const char *folder, const char *working_folder);
/* Leaves at `destination` what -ftailor-report=DESTINATION would have. */
bool link_reports_copy(const char *folder, const char *destination, Error *error);

#endif
