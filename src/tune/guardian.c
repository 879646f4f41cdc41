#include "tune/guardian.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* False once the other end is closed. */
static bool receive(int socket)
{
    char byte;
    ssize_t count;
    do
        count = read(socket, &byte, 1);
    while (count < 0 && errno == EINTR);
    return count > 0;
}

/* It inherits the build's lock, so no other run starts before it has finished. */
static _Noreturn void keep_watch(int socket, Testbed *testbed)
{
    /* Out of reach of a signal to our process group. */
    setsid();
    sigprocmask(SIG_SETMASK, &testbed->supervisor->original_mask, NULL);
    if (receive(socket))
        _exit(0);
    testbed_reset(testbed);
    Error ignored;
    _exit(!testbed_place(testbed, &testbed->baseline, &ignored));
}

bool guardian_start(Guardian *guardian, Testbed *testbed, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, "cannot create a socket pair: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        keep_watch(ends[1], testbed);
    }
    if (child < 0) {
        error_set(error, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    *guardian = (Guardian){.is_started = child > 0, .socket = ends[0]};
    return guardian->is_started;
}

void guardian_dismiss(Guardian *guardian)
{
    if (!guardian->is_started)
        return;
    if (send(guardian->socket, "", 1, MSG_NOSIGNAL) == 1)
        receive(guardian->socket);
    close(guardian->socket);
    *guardian = (Guardian){0};
}
