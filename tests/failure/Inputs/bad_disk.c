/* Preloaded, this lets DISK_BYTES bytes reach regular files. Then writes fail as on a full disk, or
 * with DISK_KILLS the process is killed. With DISK_READ_ONLY no folder can be written, even by
 * root.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int descriptor, const void *bytes, size_t size)
{
    static size_t written;
    const char *limit = getenv("DISK_BYTES");
    struct stat file;
    if (limit && descriptor > STDERR_FILENO && fstat(descriptor, &file) == 0 &&
        S_ISREG(file.st_mode)) {
        size_t room = (size_t)atol(limit) - written;
        if (!room && getenv("DISK_KILLS"))
            raise(SIGKILL);
        if (!room) {
            errno = ENOSPC;
            return -1;
        }
        size = size < room ? size : room;
        written += size;
    }
    return syscall(SYS_write, descriptor, bytes, size);
}

int access(const char *path, int mode)
{
    if (getenv("DISK_READ_ONLY") && mode & W_OK && *path != '/') {
        errno = EROFS;
        return -1;
    }
    return (int)syscall(SYS_faccessat, AT_FDCWD, path, mode);
}
