/* Reads a report of any release. */
#ifndef TAILOR_REPORT_READ_H
#define TAILOR_REPORT_READ_H

#include "report/fields.h"
#include "support/error.h"

/* Returns a new object, or NULL. It has exactly the fields that read.c lists, each of its type: an
 * absent one is 0, false, "" or empty. All text in it is printable. */
json_t *report_read(const char *path, Error *error);

#endif
