/* Commands stay in our process group, so that they can use the terminal. As a subreaper we inherit
 * what they orphan, and can stop a linker that would otherwise finish after we have tidied up.
 * Each job has a process group of its own, so that it can be stopped while others go on.
 */
#include "support/supervisor.h"

#include "support/file.h"
#include "support/map.h"
#include "support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    POLL_NANOSECONDS = 20 * 1000 * 1000,
    /* Ctrl-C reaches the commands too, and make should get to delete its half-written files. */
    POLLS_BEFORE_TERMINATING = 15,
    POLLS_BEFORE_KILLING = 150,
    POLLS_BEFORE_GIVING_UP = 250,
    /* Enough for clang to delete its temporary files. */
    SECONDS_BEFORE_KILLING_JOB = 1,
    /* Any finite time will do. */
    LONGEST_SLEEP_SECONDS = 60,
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

static StringList environment_with(Arena *arena, StringList changes)
{
    StringList environment = {0};
    words_append(arena, &environment, changes);
    for (char **entry = environ; *entry; entry++) {
        bool is_replaced = false;
        for (size_t i = 0; i < changes.count; i++)
            is_replaced |= strncmp(*entry, changes.items[i], strcspn(*entry, "=") + 1) == 0;
        if (!is_replaced)
            VECTOR_PUSH(arena, &environment, *entry);
    }
    VECTOR_PUSH(arena, &environment, NULL);
    return environment;
}

/* A file that was truncated is flushed to the disk when it is closed, and a new one is not. */
static void redirect(posix_spawn_file_actions_t *actions, int stream, const char *path)
{
    unlink(path);
    posix_spawn_file_actions_addopen(actions, stream, path, O_WRONLY | O_CREAT, DEFFILEMODE);
}

static void detach(posix_spawn_file_actions_t *actions, const Job *job)
{
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    redirect(actions, STDERR_FILENO, job->log);
    if (job->output)
        redirect(actions, STDOUT_FILENO, job->output);
    else
        posix_spawn_file_actions_adddup2(actions, STDERR_FILENO, STDOUT_FILENO);
    if (job->folder)
        posix_spawn_file_actions_addchdir_np(actions, job->folder);
}

/* `job` is NULL for a command that shares our terminal. Returns 0 or an errno value. */
static int spawn(const Supervisor *supervisor, StringList command, const Job *job, pid_t *child)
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
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (job ? POSIX_SPAWN_SETPGROUP : 0));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (job)
        detach(&actions, job);
    StringList environment = environment_with(&arena, job ? job->environment : (StringList){0});
    int failure = posix_spawnp(child, words.items[0], &actions, &attributes,
                               (char *const *)words.items, (char *const *)environment.items);
    posix_spawn_file_actions_destroy(&actions);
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
    int failure = spawn(supervisor, command, NULL, &child);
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

double supervisor_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

typedef struct {
    Job *job; /* NULL while the slot is free */
    pid_t group;
    double started;
    double alarm; /* when it gets its next signal */
    bool is_stopping;
} Slot;

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Returns how many jobs have ended. */
static size_t reap_jobs(Slot *slots, size_t width)
{
    size_t count = 0;
    int status;
    struct rusage usage;
    for (pid_t ended; (ended = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
        for (Slot *slot = slots; slot < slots + width; slot++) {
            Job *job = slot->job;
            if (!job || slot->group != ended)
                continue;
            job->wall_seconds = supervisor_clock() - slot->started;
            job->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
            job->status = status;
            if (!slot->is_stopping)
                job->end = JOB_ENDED;
            kill(-ended, SIGKILL);
            slot->job = NULL;
            count++;
        }
    }
    return count;
}

/* Signals the jobs that are overdue, and returns the seconds until the next one is. */
static double stop_overdue_jobs(Slot *slots, size_t width, double deadline)
{
    double now = supervisor_clock();
    double next = now + LONGEST_SLEEP_SECONDS;
    for (Slot *slot = slots; slot < slots + width; slot++) {
        if (!slot->job)
            continue;
        if (now >= slot->alarm || (now >= deadline && !slot->is_stopping)) {
            if (!slot->is_stopping && now >= slot->alarm)
                slot->job->end = JOB_HUNG;
            kill(-slot->group, slot->is_stopping ? SIGKILL : SIGTERM);
            slot->is_stopping = true;
            slot->alarm = now + SECONDS_BEFORE_KILLING_JOB;
        }
        next = MIN(next, slot->is_stopping ? slot->alarm : MIN(slot->alarm, deadline));
    }
    return next - now;
}

static void await_signal(Supervisor *supervisor, double seconds)
{
    struct timespec limit = {.tv_sec = (time_t)seconds};
    limit.tv_nsec = (long)((seconds - (double)limit.tv_sec) * 1e9);
    int received = sigtimedwait(&supervisor->awaited, NULL, &limit);
    if (received > 0 && received != SIGCHLD)
        supervisor->interruption = received;
}

bool supervisor_sleep(Supervisor *supervisor, double seconds, Error *error)
{
    if (!supervisor->interruption)
        await_signal(supervisor, seconds);
    return !is_interrupted(supervisor) || error_set(error, "interrupted");
}

static bool start_job(const Supervisor *supervisor, Job *job, Slot *slot, Error *error)
{
    double now = supervisor_clock();
    pid_t child;
    int failure = spawn(supervisor, job->command, job, &child);
    if (failure)
        return error_set(error, "cannot run '%s' in '%s' with the log '%s': %s",
                         job->command.items[0], job->folder ? job->folder : ".", job->log,
                         strerror(failure));
    *slot = (Slot){.job = job, .group = child, .started = now, .alarm = now + job->limit_seconds};
    return true;
}

bool supervisor_run_jobs(Supervisor *supervisor, Job *jobs, size_t count, size_t width,
                         double deadline, Error *error)
{
    Arena arena = {0};
    Slot *slots = ARENA_NEW(&arena, Slot, width);
    size_t started = 0;
    size_t ended = 0;
    bool ok = true;
    for (;;) {
        ended += reap_jobs(slots, width);
        for (size_t i = 0; ok && i < width; i++) {
            if (slots[i].job || started == count || is_interrupted(supervisor) ||
                supervisor_clock() >= deadline)
                continue;
            ok = start_job(supervisor, &jobs[started], &slots[i], error);
            started += ok;
        }
        if (ended == started)
            break;
        bool gives_up = !ok || supervisor->interruption;
        await_signal(supervisor, stop_overdue_jobs(slots, width, gives_up ? -INFINITY : deadline));
    }
    arena_release(&arena);

    /* A job that was stopped may have children that left its group. */
    bool were_stopped = false;
    for (size_t i = 0; i < started; i++)
        were_stopped |= jobs[i].end != JOB_ENDED;
    if (were_stopped)
        stop_descendants(0);
    return ok && (!is_interrupted(supervisor) || error_set(error, "interrupted"));
}

bool supervisor_job_succeeded(const Job *job)
{
    return job->end == JOB_ENDED && job->status == 0;
}

const char *supervisor_describe_job(Arena *arena, const Job *job)
{
    if (job->end != JOB_ENDED)
        return arena_format(arena, "was stopped after %.1f s", job->wall_seconds);
    if (WIFSIGNALED(job->status))
        return arena_format(arena, "was ended by a signal: %s", strsignal(WTERMSIG(job->status)));
    return arena_format(arena, "exited with status %d", WEXITSTATUS(job->status));
}

void supervisor_finish(const Supervisor *supervisor)
{
    fflush(stdout);
    /* A shell stops its own script only if its command died of the signal. */
    if (supervisor->interruption)
        raise(supervisor->interruption);
    sigprocmask(SIG_SETMASK, &supervisor->original_mask, NULL);
}
