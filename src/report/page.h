/* The report as one HTML page that needs nothing else. */
#ifndef TAILOR_REPORT_PAGE_H
#define TAILOR_REPORT_PAGE_H

#include "support/file.h"

#include <jansson.h>

/* `views` is a list of views, with their names and excerpts. */
bool page_render(Arena *arena, const json_t *views, FileContents *page, Error *error);

#endif
