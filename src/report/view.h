/* A report made ready for people: what the summary and the page both show. */
#ifndef TAILOR_REPORT_VIEW_H
#define TAILOR_REPORT_VIEW_H

#include "report/read.h"
#include "support/arena.h"

/* Returns what report_read does, with merges and specializations ranked by gain, and with
 *
 *     title          the linked file's name, or else the report's
 *     totals         saved_bytes, added_bytes and gain_percent
 *     missed_bytes   the ranked skips of the merger, with `size` and `forgone` bytes
 *     missed_time    those of the specializer; the two replace "skipped"
 *
 * A skip is `settled`, and ranked last, if the change was found not to pay.
 */
json_t *view_create(const char *path, Error *error);
/* Adds "names": [symbol, brief name, full name] for each mangled symbol that the view mentions. */
void view_add_names(json_t *view);

#endif
