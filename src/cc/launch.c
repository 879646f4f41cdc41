#include "cc/launch.h"

#include "support/toolchain.h"
#include "support/words.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Half of the least room that Linux gives to arguments and environment together. */
    MAX_DIRECT_BYTES = 64 * 1024,
    SIGNAL_STATUS_BASE = 128,
};

/* The file has no name, so nothing is left behind however the build ends. clang inherits it. */
static bool write_response_file(Arena *arena, const char *text, const char **word, Error *error)
{
    int file = memfd_create("tailor-arguments", 0);
    if (file < 0 || dprintf(file, "%s", text) < 0)
        return error_set(error, "cannot write a response file: %s", strerror(errno));
    *word = arena_format(arena, "@/proc/self/fd/%d", file);
    return true;
}

/* Which of them a step needs is clang's business, and no reason to warn the user. */
static void append_quietly(Arena *arena, StringList *arguments, StringList flags)
{
    if (!flags.count)
        return;
    VECTOR_PUSH(arena, arguments, "--start-no-unused-arguments");
    words_append(arena, arguments, flags);
    VECTOR_PUSH(arena, arguments, "--end-no-unused-arguments");
}

static bool assemble(Arena *arena, const Launch *launch, StringList *command, Error *error)
{
    StringList arguments = {0};
    append_quietly(arena, &arguments, launch->added);
    /* All that follows -- is an input. */
    StringList given = launch->arguments;
    size_t at = 0;
    for (; at < given.count && strcmp(given.items[at], "--") != 0; at++)
        VECTOR_PUSH(arena, &arguments, given.items[at]);
    append_quietly(arena, &arguments, launch->added_last);
    for (; at < given.count; at++)
        VECTOR_PUSH(arena, &arguments, given.items[at]);

    VECTOR_PUSH(arena, command, launch->program);
    const char *text = words_join(arena, arguments);
    if (strlen(text) <= MAX_DIRECT_BYTES) {
        words_append(arena, command, arguments);
    } else {
        const char *word = NULL;
        if (!write_response_file(arena, text, &word, error))
            return false;
        VECTOR_PUSH(arena, command, word);
    }
    VECTOR_PUSH(arena, command, NULL);
    return true;
}

bool launch_replace(Arena *arena, const Launch *launch, Error *error)
{
    StringList command = {0};
    if (!assemble(arena, launch, &command, error))
        return false;
    execv(launch->program, (char *const *)command.items);
    return error_set(error, "cannot run %s: %s", launch->program, strerror(errno));
}

static bool run(Arena *arena, const Launch *launch, const char **output, int *status, Error *error)
{
    StringList command = {0};
    return assemble(arena, launch, &command, error) &&
           toolchain_run(arena, command.items, output, status, error);
}

static int exit_status_of(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
}

bool launch_and_wait(Arena *arena, const Launch *launch, int *exit_status, Error *error)
{
    int status;
    if (!run(arena, launch, NULL, &status, error))
        return false;
    if (WIFSIGNALED(status)) {
        (void)signal(WTERMSIG(status), SIG_DFL);
        (void)raise(WTERMSIG(status));
    }
    *exit_status = exit_status_of(status);
    return true;
}

bool launch_and_capture(Arena *arena, const Launch *launch, const char **output, int *exit_status,
                        Error *error)
{
    int status;
    if (!run(arena, launch, output, &status, error))
        return false;
    *exit_status = exit_status_of(status);
    return true;
}
