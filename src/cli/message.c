#include "cli/message.h"

#include "support/text.h"
#include "support/words.h"

#include <stdarg.h>
#include <stdio.h>

const char *message_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

const char *message_short_path(const char *path, const char *folder)
{
    const char *rest = word_after(path, folder);
    return rest && *rest == '/' ? rest + 1 : path;
}

void message_warning(const char *text)
{
    text_print_line(stderr, "tailor: warning: %s", text);
}

Status message_failure(const Error *error)
{
    text_print_line(stderr, "tailor: error: %s", error->message);
    return STATUS_FAILED;
}

Status message_usage(const Command *command, const char *format, ...)
{
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    text_print_line(stderr, "tailor: error: %s (see 'tailor %s%s--help')", text,
                    command ? command->name : "", command ? " " : "");
    arena_release(&arena);
    return STATUS_USAGE;
}
