#include "cli/tune_progress.h"

#include "support/supervisor.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* 0 unless standard error is a terminal that can erase a line. */
static int terminal_columns(void)
{
    struct winsize size;
    const char *kind = getenv("TERM");
    if ((kind && strcmp(kind, "dumb") == 0) || ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col;
}

static void show(Progress *progress, const char *detail)
{
    Arena arena = {0};
    const char *left = "";
    if (progress->end > 0) {
        long seconds = lround(fmax(progress->end - supervisor_clock(), 0));
        left = arena_format(&arena, "[%ld:%02ld left] ", seconds / 60, seconds % 60);
    }
    const char *line = arena_format(&arena, "tailor: %s%s%s", left, progress->step, detail);
    int columns = terminal_columns();
    progress_clear(progress);
    /* A line that wrapped could not be erased. */
    if (columns)
        fprintf(stderr, "%.*s", columns - 1, line);
    else
        fprintf(stderr, "%s\n", line);
    progress->is_line_open = columns != 0;
    arena_release(&arena);
}

void progress_step(Progress *progress, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(progress->step, sizeof progress->step, format, arguments);
    va_end(arguments);
    show(progress, "");
}

void progress_round(void *progress, size_t round, size_t variants)
{
    if (!terminal_columns())
        return;
    char detail[PROGRESS_STEP_BYTES];
    snprintf(detail, sizeof detail, ": round %zu, timing %zu", round + 1, variants);
    show(progress, detail);
}

void progress_clear(Progress *progress)
{
    if (progress->is_line_open)
        fputs("\r\033[K", stderr);
    progress->is_line_open = false;
}

void progress_say(Progress *progress, const char *format, ...)
{
    progress_clear(progress);
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    text_print_line(stderr, "tailor: %s", arena_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_release(&arena);
}
