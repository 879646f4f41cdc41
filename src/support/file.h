/* Whole files, read at once and replaced atomically. */
#ifndef TAILOR_SUPPORT_FILE_H
#define TAILOR_SUPPORT_FILE_H

#include "support/arena.h"
#include "support/error.h"

#include <stdint.h>

typedef struct {
    char *bytes; /* followed by a terminator that `size` does not count */
    size_t size;
} FileContents;

/* Both refuse what is past the limits in input_limits.h. */
bool file_read(Arena *arena, const char *path, FileContents *contents, Error *error);
bool file_read_at_most(Arena *arena, const char *path, uint64_t most_bytes, FileContents *contents,
                       Error *error);
/* True for a pipe or a device, which cannot be read twice. */
bool file_is_stream(const char *path);

/* A failure or a crash leaves what was at `path` as it was. A symbolic link is followed, and an
 * existing file keeps its permissions. Devices, pipes and the files behind standard output and
 * standard error cannot be replaced, so they are written to. */
bool file_write(const char *path, const void *bytes, size_t size, Error *error);
/* Finds, before any work is done, a path that file_write would refuse. Changes nothing. */
bool file_check_writable(const char *path, Error *error);

/* True for an existing folder, and for any path that ends in a slash. */
bool file_names_folder(const char *path);
/* Creates the folder and its parents, where they are missing. */
bool file_create_folder(const char *path, Error *error);

/* The parts of `path` before and after its last slash. Without one, the folder is ".". */
const char *file_folder(Arena *arena, const char *path);
const char *file_base_name(const char *path);

#endif
