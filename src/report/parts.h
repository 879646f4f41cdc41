/* The report of a ThinLTO link, which comes in one part for each group. Needs no LLVM. */
#ifndef TAILOR_REPORT_PARTS_H
#define TAILOR_REPORT_PARTS_H

#include "report/report.h"

/* Each is one line of text. `group` is the source file by which the part is known. */
const char *report_part_text(Arena *arena, const Report *report, const char *group);
/* Adds where the whole report goes, as for report_write. */
const char *report_part_address(Arena *arena, const char *part, const char *path,
                                const char *output_name);

/* Writes the report that the addressed parts make up. With `extends`, the link's module for full
 * LTO has written one there already. Sorts `parts`. */
bool report_parts_write(StringList parts, bool extends, Error *error);

#endif
