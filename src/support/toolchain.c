#include "support/toolchain.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool toolchain_locate(Toolchain *toolchain, Arena *arena, Error *error)
{
    char folder[PATH_MAX];
    if (!realpath("/proc/self/exe", folder))
        return error_set(error, "cannot find the running program: %s; is /proc mounted?",
                         strerror(errno));
    const char *own = dirname(folder);
    toolchain->tailor_cc = arena_format(arena, "%s/tailor-cc", own);
    toolchain->tailor_cxx = arena_format(arena, "%s/tailor-c++", own);
    const char *parts = arena_format(arena, "%s/lib/tailor", dirname(folder));
    toolchain->plugin = arena_format(arena, "%s/tailor-%d.so", parts, TAILOR_LLVM_MAJOR);
    toolchain->plugin_code = arena_format(arena, "%s/plugin-%d.so", parts, TAILOR_LLVM_MAJOR);

    const char *chosen = getenv("TAILOR_LLVM_BINDIR");
    toolchain->relocated = chosen && *chosen;
    const char *llvm = toolchain->relocated ? chosen : TAILOR_LLVM_BINDIR;
    toolchain->clang = arena_format(arena, "%s/clang", llvm);
    toolchain->clangxx = arena_format(arena, "%s/clang++", llvm);
    toolchain->lld = arena_format(arena, "%s/ld.lld", llvm);
    return true;
}

bool toolchain_version(const char *program, const char *banner, unsigned *major, Error *error)
{
    Arena arena = {0};
    const char *command[] = {program, "--version", NULL};
    const char *output = "";
    int status;
    bool ran = toolchain_run(&arena, command, &output, &status, error);
    const char *found = strstr(output, banner);
    *major = found ? (unsigned)strtoul(found + strlen(banner), NULL, 10) : 0;
    arena_release(&arena);
    return ran;
}

/* Returns 0 or an errno value. */
static int spawn_and_wait(const char *const *command, FILE *capture, int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (capture) {
        posix_spawn_file_actions_adddup2(&actions, fileno(capture), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(capture), STDERR_FILENO);
    }
    pid_t child;
    int failure = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!failure && waitpid(child, status, 0) < 0)
        failure = errno == EINTR ? 0 : errno;
    return failure;
}

static const char *read_capture(Arena *arena, FILE *capture)
{
    struct stat file;
    size_t size = fstat(fileno(capture), &file) == 0 ? (size_t)file.st_size : 0;
    char *text = arena_alloc(arena, size + 1, 1);
    return pread(fileno(capture), text, size, 0) < 0 ? "" : text;
}

bool toolchain_run(Arena *arena, const char *const *command, const char **output, int *status,
                   Error *error)
{
    FILE *capture = output ? tmpfile() : NULL;
    if (output && !capture)
        return error_set(error, "cannot create a temporary file: %s", strerror(errno));
    int failure = spawn_and_wait(command, capture, status);
    if (capture) {
        *output = read_capture(arena, capture);
        (void)fclose(capture);
    }
    return !failure || error_set(error, "cannot run %s: %s", command[0], strerror(failure));
}
