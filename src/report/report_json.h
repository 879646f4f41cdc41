/* The steps of report_write, for a report that is put together from parts. */
#ifndef TAILOR_REPORT_REPORT_JSON_H
#define TAILOR_REPORT_REPORT_JSON_H

#include "report/report.h"

#include <jansson.h>

json_t *report_to_json(const Report *report);
/* The file that report_write would write. */
const char *report_file(Arena *arena, const char *path, const char *output_name);
bool report_write_json(json_t *json, const char *path, const char *output_name, Error *error);

#endif
