#include "cli/message.h"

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
    fprintf(stderr, "tailor: warning: %s\n", text);
}

Status message_failure(const Error *error)
{
    fprintf(stderr, "tailor: error: %s\n", error->message);
    return STATUS_FAILED;
}

Status message_usage(const Command *command, const char *format, ...)
{
    fputs("tailor: error: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    if (command)
        fprintf(stderr, " (see 'tailor %s --help')\n", command->name);
    else
        fputs(" (see 'tailor --help')\n", stderr);
    return STATUS_USAGE;
}
