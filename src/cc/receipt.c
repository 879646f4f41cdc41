#include "cc/receipt.h"

#include "report/parts.h"
#include "support/file.h"
#include "support/handoff.h"

#include <string.h>

bool receipt_settle(const char *path, bool *plugin_ran, Error *error)
{
    Arena arena = {0};
    FileContents contents = {0};
    bool ok = file_read(&arena, path, &contents, error);
    *plugin_ran = contents.size > 0;
    StringList parts = {0};
    bool has_whole = false;
    for (char *rest = contents.bytes; ok && rest && *rest;) {
        const char *line = strsep(&rest, "\n");
        if (strcmp(line, RECEIPT_WHOLE) == 0)
            has_whole = true;
        else if (strcmp(line, RECEIPT_PART) != 0)
            VECTOR_PUSH(&arena, &parts, line);
    }
    ok = ok && (!parts.count || report_parts_write(parts, has_whole, error));
    arena_release(&arena);
    return ok;
}
