/* A write goes to a temporary file beside its destination and is then renamed over it, so that
 * readers see the old contents or the new, never a part. */
#include "support/file.h"

#include "support/input_limits.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_READ_BYTES = 4096,
    MAX_LINKS = 40, /* as in Linux */
};

const char *file_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_string(arena, path, (size_t)(slash - path));
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_names_folder(const char *path)
{
    struct stat status;
    if (*path && !*file_base_name(path))
        return true;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *remedy(int cause)
{
    switch (cause) {
    case EISDIR:
        return "name a file";
    case EACCES:
    case EPERM:
    case EROFS:
        return "check the permissions";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "make room or write elsewhere";
    default:
        return "check the path";
    }
}

/* `cause` is an errno value, or 0 for success. */
static bool check(int cause, const char *action, const char *path, Error *error)
{
    if (!cause)
        return true;
    return error_set(error, "cannot %s '%s': %s; %s", action, path, strerror(cause), remedy(cause));
}

/* This and the other helpers that return an int return an errno value, or 0 for success. */
static int read_all(Arena *arena, int descriptor, uint64_t *most_bytes, FileContents *contents)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    if (!S_ISREG(status.st_mode))
        *most_bytes = MIN(*most_bytes, MAX_STREAM_BYTES);
    if ((uint64_t)status.st_size > *most_bytes)
        return EFBIG;
    /* Pipes have no size, so it is only a hint. */
    size_t capacity = (size_t)status.st_size + FIRST_READ_BYTES;
    *contents = (FileContents){.bytes = ARENA_NEW(arena, char, capacity)};
    while (contents->size <= *most_bytes) {
        if (contents->size == capacity) {
            capacity = MIN(2 * capacity, *most_bytes) + 1;
            contents->bytes =
                memcpy(ARENA_NEW(arena, char, capacity), contents->bytes, contents->size);
        }
        ssize_t count =
            read(descriptor, contents->bytes + contents->size, capacity - contents->size);
        if (count == 0)
            return 0;
        if (count > 0)
            contents->size += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return EFBIG;
}

bool file_read_at_most(Arena *arena, const char *path, uint64_t most_bytes, FileContents *contents,
                       Error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return check(errno, "read", path, error);
    uint64_t limit = most_bytes;
    int cause = read_all(arena, descriptor, &limit, contents);
    close(descriptor);
    if (cause == EFBIG)
        return error_set(error, "cannot read '%s': it is over the limit of %ju MiB; %s", path,
                         (uintmax_t)(limit / MEBIBYTE),
                         limit < most_bytes ? "give a file instead of a pipe or a device"
                                            : "check that it is the right file");
    return check(cause, "read", path, error);
}

bool file_read(Arena *arena, const char *path, FileContents *contents, Error *error)
{
    return file_read_at_most(arena, path, MAX_FILE_BYTES, contents, error);
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

typedef struct {
    const char *path; /* with links followed, unless it is written in place */
    bool exists;
    bool in_place;
    int stream; /* standard output or standard error if it is that file, else -1 */
    mode_t permissions;
} Destination;

static int standard_stream_of(const struct stat *file)
{
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat status;
        if (fstat(stream, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino)
            return stream;
    }
    return -1;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static const char *follow_links(Arena *arena, const char *path)
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        const char *next = arena_string(arena, target, (size_t)length);
        path = *next == '/' ? next : arena_format(arena, "%s/%s", file_folder(arena, path), next);
    }
    return path;
}

static int inspect(Arena *arena, const char *path, Destination *destination)
{
    struct stat status;
    *destination = (Destination){.path = path, .stream = -1};
    if (file_names_folder(path))
        return EISDIR;
    if (stat(path, &status) == 0) {
        destination->exists = true;
        destination->permissions = status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
        destination->stream = standard_stream_of(&status);
        destination->in_place = destination->stream >= 0 || !S_ISREG(status.st_mode);
        if (destination->stream < 0 && access(path, W_OK) != 0)
            return errno;
    } else if (errno != ENOENT || !*path) {
        return errno;
    }
    if (destination->in_place)
        return 0;
    destination->path = follow_links(arena, path);
    return access(file_folder(arena, destination->path), W_OK | X_OK) == 0 ? 0 : errno;
}

static bool find_destination(Arena *arena, const char *path, Destination *destination, Error *error)
{
    int cause = inspect(arena, path, destination);
    if (cause == ENOENT && *path)
        return error_set(error, "cannot write '%s': the folder '%s' does not exist; create it",
                         path, file_folder(arena, destination->path));
    return check(cause, "write", path, error);
}

static int write_all(int descriptor, const char *bytes, size_t size)
{
    size_t written = 0;
    while (written < size) {
        ssize_t count = write(descriptor, bytes + written, size - written);
        if (count >= 0)
            written += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

static int write_in_place(const Destination *destination, const void *bytes, size_t size)
{
    if (destination->stream >= 0)
        return write_all(destination->stream, bytes, size);
    int descriptor = open(destination->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    int cause = write_all(descriptor, bytes, size);
    close(descriptor);
    return cause;
}

/* Returns a descriptor, or -1 with errno set. mkstemp would ignore the umask, and reading the
 * umask is not safe among threads. */
static int create_temporary(Arena *arena, const char *folder, const char **path)
{
    for (unsigned attempt = 0;; attempt++) {
        *path = arena_format(arena, "%s/.tailor-%ld-%u.tmp", folder, (long)getpid(), attempt);
        int descriptor = open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

static int replace(Arena *arena, const Destination *destination, const void *bytes, size_t size)
{
    const char *temporary;
    int descriptor = create_temporary(arena, file_folder(arena, destination->path), &temporary);
    if (descriptor < 0)
        return errno;
    /* Some file systems have no permissions to keep, which is no reason to fail. */
    if (destination->exists)
        (void)fchmod(descriptor, destination->permissions);
    int cause = write_all(descriptor, bytes, size);
    /* A full disk may show only when the data is flushed. */
    if (!cause && fsync(descriptor) != 0)
        cause = errno;
    close(descriptor);
    if (!cause && rename(temporary, destination->path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

bool file_write(const char *path, const void *bytes, size_t size, Error *error)
{
    Arena arena = {0};
    Destination destination;
    bool ok = find_destination(&arena, path, &destination, error);
    if (ok) {
        int cause = destination.in_place ? write_in_place(&destination, bytes, size)
                                         : replace(&arena, &destination, bytes, size);
        ok = check(cause, "write", path, error);
    }
    arena_release(&arena);
    return ok;
}

bool file_check_writable(const char *path, Error *error)
{
    Arena arena = {0};
    Destination destination;
    bool ok = find_destination(&arena, path, &destination, error);
    arena_release(&arena);
    return ok;
}

bool file_create_folder(const char *path, Error *error)
{
    Arena arena = {0};
    int cause = 0;
    size_t length = strlen(path);
    for (size_t end = 1; end <= length && !cause; end++)
        if ((end == length || path[end] == '/') &&
            mkdir(arena_string(&arena, path, end), ACCESSPERMS) != 0 && errno != EEXIST)
            cause = errno;
    struct stat status;
    if (!cause && (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)))
        cause = ENOTDIR;
    arena_release(&arena);
    return check(cause, "create the folder", path, error);
}
