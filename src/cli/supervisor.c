/* Commands stay in our process group, so that they can use the terminal. As a subreaper we inherit
 * what they orphan, and can stop a linker that would otherwise finish after we have tidied up.
 */
#include "cli/supervisor.h"

#include "support/file.h"
#include "support/map.h"
#include "support/words.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_NANOSECONDS = 20 * 1000 * 1000,
    /* Ctrl-C reaches the commands too, and make should get to delete its half-written files. */
    POLLS_BEFORE_TERMINATING = 15,
    POLLS_BEFORE_KILLING = 150,
    POLLS_BEFORE_GIVING_UP = 250,
};

void supervisor_start(Supervisor *supervisor)
{
    static const int INTERRUPTIONS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    *supervisor = (Supervisor){0};
    sigemptyset(&supervisor->awaited);
    sigaddset(&supervisor->awaited, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(INTERRUPTIONS); i++) {
        struct sigaction action;
        if (sigaction(INTERRUPTIONS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&supervisor->awaited, INTERRUPTIONS[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &supervisor->awaited, &supervisor->original_mask);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

/* Returns 0 or an errno value. */
static int spawn(const Supervisor *supervisor, StringList command, pid_t *child)
{
    Arena arena = {0};
    StringList words = {0};
    words_append(&arena, &words, command);
    VECTOR_PUSH(&arena, &words, NULL);
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGXFSZ); /* which main ignores */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &supervisor->original_mask);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int failure =
        posix_spawnp(child, words.items[0], NULL, &attributes, (char *const *)words.items, environ);
    posix_spawnattr_destroy(&attributes);
    arena_release(&arena);
    return failure;
}

static IndexList list_children(Arena *arena)
{
    IndexList children = {0};
    FileContents list;
    Error ignored;
    if (!file_read(arena, "/proc/thread-self/children", &list, &ignored))
        return children;
    char *cursor = list.bytes;
    for (unsigned long child; (child = strtoul(cursor, &cursor, 10)) != 0;)
        VECTOR_PUSH(arena, &children, (uint32_t)child);
    return children;
}

static void stop_descendants(pid_t command)
{
    Arena arena = {0};
    Map warned = {0};
    for (unsigned poll = 0; poll < POLLS_BEFORE_GIVING_UP; poll++) {
        pid_t ended;
        while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
            command = ended == command ? 0 : command;
        if (ended < 0)
            break;
        IndexList children = list_children(&arena);
        if (command) /* not every kernel has the list */
            VECTOR_PUSH(&arena, &children, (uint32_t)command);
        for (size_t i = 0; poll >= POLLS_BEFORE_TERMINATING && i < children.count; i++) {
            if (poll >= POLLS_BEFORE_KILLING)
                kill((pid_t)children.items[i], SIGKILL);
            else if (map_get(&warned, children.items[i]) == NO_INDEX)
                kill((pid_t)children.items[i], SIGTERM);
            map_put(&arena, &warned, children.items[i], 0);
        }
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    arena_release(&arena);
}

static bool is_interrupted(Supervisor *supervisor)
{
    sigset_t interruptions = supervisor->awaited;
    sigdelset(&interruptions, SIGCHLD);
    if (!supervisor->interruption) {
        int pending = sigtimedwait(&interruptions, NULL, &(struct timespec){0});
        supervisor->interruption = MAX(pending, 0);
    }
    return supervisor->interruption != 0;
}

/* Returns false if an interruption came first. */
static bool wait_for(Supervisor *supervisor, pid_t child, int *status)
{
    while (!supervisor->interruption) {
        for (pid_t ended; (ended = waitpid(-1, status, WNOHANG)) > 0;)
            if (ended == child)
                return true;
        int received = sigwaitinfo(&supervisor->awaited, NULL);
        if (received > 0 && received != SIGCHLD)
            supervisor->interruption = received;
    }
    return false;
}

bool supervisor_run(Supervisor *supervisor, StringList command, const char *name, Error *error)
{
    if (is_interrupted(supervisor))
        return error_set(error, "interrupted before %s", name);
    pid_t child;
    int failure = spawn(supervisor, command, &child);
    if (failure)
        return error_set(error, "cannot run '%s' for %s: %s", command.items[0], name,
                         strerror(failure));
    int status = 0;
    bool ended = wait_for(supervisor, child, &status);
    if (!ended || is_interrupted(supervisor)) {
        stop_descendants(ended ? 0 : child);
        return error_set(error, "%s was interrupted", name);
    }
    if (WIFSIGNALED(status))
        return error_set(error, "%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    return status == 0 || error_set(error, "%s failed with status %d", name, WEXITSTATUS(status));
}

void supervisor_finish(const Supervisor *supervisor)
{
    fflush(stdout);
    /* A shell stops its own script only if its command died of the signal. */
    if (supervisor->interruption)
        raise(supervisor->interruption);
    sigprocmask(SIG_SETMASK, &supervisor->original_mask, NULL);
}
