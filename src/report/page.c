/* The page is a fixed template around the data, which is JSON without any `<`. The script makes
 * text nodes of it, so nothing in a report can become markup. */
#include "report/page.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char TEMPLATE[] = {
#include "report_page.inc"
    0};
static const char DATA_MARK[] = "{{data}}";
static const char ESCAPED_BRACKET[] = "\\u003c";

bool page_render(Arena *arena, const json_t *views, FileContents *page, Error *error)
{
    char *data = json_dumps(views, JSON_COMPACT | JSON_REAL_PRECISION(12));
    if (!data)
        return error_set(error, "cannot make the page: out of memory");
    size_t size = sizeof TEMPLATE;
    for (const char *at = data; *at; at++)
        size += *at == '<' ? strlen(ESCAPED_BRACKET) : 1;

    const char *head = (const char *)TEMPLATE;
    const char *mark = strstr(head, DATA_MARK);
    page->bytes = ARENA_NEW(arena, char, size);
    char *end = mempcpy(page->bytes, head, (size_t)(mark - head));
    for (const char *at = data; *at; at++) {
        if (*at == '<')
            end = stpcpy(end, ESCAPED_BRACKET);
        else
            *end++ = *at;
    }
    page->size = (size_t)(stpcpy(end, mark + strlen(DATA_MARK)) - page->bytes);
    free(data);
    return true;
}
