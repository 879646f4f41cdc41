/* The source lines around each specialization. */
#ifndef TAILOR_REPORT_EXCERPTS_H
#define TAILOR_REPORT_EXCERPTS_H

#include "support/arena.h"

#include <jansson.h>

/* Gives each specialization of a view its "source": a list of [line number, text], empty if the
 * file cannot be read. A relative path is looked for in each of `folders`. */
void excerpts_add(json_t *view, StringList folders);

#endif
