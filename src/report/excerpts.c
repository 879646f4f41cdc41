#include "report/excerpts.h"

#include "report/read.h"
#include "support/input_limits.h"
#include "support/text.h"

#include <string.h>

enum {
    LINES_BEFORE = 3,
    LINES_AFTER = 5,
    LONGEST_LINE = 200,
    TAB_WIDTH = 4,
};

static const char *read_source(Arena *arena, const char *file, StringList folders)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *path =
            *file == '/' ? file : arena_format(arena, "%s/%s", folders.items[i], file);
        FileContents contents;
        Error ignored;
        if (!file_is_stream(path) && text_read(arena, path, MAX_TEXT_BYTES, &contents, &ignored))
            return contents.bytes;
    }
    return "";
}

static const char *printable_line(Arena *arena, const char *text, size_t length)
{
    char *line = ARENA_NEW(arena, char, LONGEST_LINE + TAB_WIDTH + 1);
    size_t width = 0;
    for (size_t i = 0; i < length && width < LONGEST_LINE; i++) {
        do
            line[width++] = (char)(text[i] == '\t' ? ' ' : text[i]);
        while (text[i] == '\t' && width % TAB_WIDTH);
    }
    return text_printable(arena, line);
}

static json_t *excerpt(Arena *arena, const char *text, double line)
{
    json_t *lines = json_array();
    for (int number = 1; *text && number <= line + LINES_AFTER; number++) {
        size_t length = strcspn(text, "\n");
        if (number >= line - LINES_BEFORE)
            json_array_append_new(lines,
                                  json_pack("[is]", number, printable_line(arena, text, length)));
        text += length + (text[length] != '\0');
    }
    return lines;
}

void excerpts_add(json_t *view, StringList folders)
{
    FOR_EACH_ITEM (specialization, json_object_get(view, "specializations")) {
        Arena scratch = {0};
        double line = field_number(specialization, "line");
        const char *text =
            line >= 1 ? read_source(&scratch, field_text(specialization, "file"), folders) : "";
        json_object_set_new(specialization, "source", excerpt(&scratch, text, line));
        arena_release(&scratch);
    }
}
