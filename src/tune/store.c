#include "tune/store.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

const char *store_path(Arena *arena, const char *store, uint64_t hash)
{
    return arena_format(arena, "%s/%016" PRIx64, store, hash);
}

bool store_hash_file(const char *path, uint64_t *hash, Error *error)
{
    Arena arena = {0};
    FileContents file;
    bool ok = file_read(&arena, path, &file, error);
    if (ok)
        *hash = hash_bytes(0, file.bytes, file.size);
    arena_release(&arena);
    return ok;
}

/* The helpers that return a bool here leave the cause of a failure in errno. */
static bool fill(int target, int source)
{
    struct stat file;
    if (fstat(source, &file) != 0)
        return false;
    for (ssize_t sent; (sent = sendfile(target, source, NULL, (size_t)file.st_size)) != 0;)
        if (sent < 0)
            return false;
    return fchmod(target, file.st_mode & ACCESSPERMS) == 0 &&
           futimens(target, (struct timespec[]){file.st_atim, file.st_mtim}) == 0;
}

/* ext4 starts writing a file to the disk when it is renamed over another, which would disturb the
 * run that follows. It does not when they change places. */
static bool replace(const char *temporary, const char *path)
{
    if (renameat2(AT_FDCWD, temporary, AT_FDCWD, path, RENAME_EXCHANGE) == 0)
        return unlink(temporary) == 0;
    return rename(temporary, path) == 0;
}

static bool copy(const char *from, const char *to, Error *error)
{
    Arena arena = {0};
    char *temporary = arena_format(&arena, "%s/.tailor-XXXXXX", file_folder(&arena, to));
    int source = open(from, O_RDONLY | O_CLOEXEC);
    int target = source < 0 ? -1 : mkostemp(temporary, O_CLOEXEC);
    bool ok = target >= 0 && fill(target, source);
    ok = target >= 0 && close(target) == 0 && ok && replace(temporary, to);
    if (!ok)
        error_set(error, "cannot copy '%s' to '%s': %s", from, to, strerror(errno));
    if (!ok && target >= 0)
        unlink(temporary);
    if (source >= 0)
        close(source);
    arena_release(&arena);
    return ok;
}

bool store_add(const char *store, const char *path, uint64_t *hash, Error *error)
{
    Arena arena = {0};
    bool ok = file_create_folder(store, error) && store_hash_file(path, hash, error) &&
              copy(path, store_path(&arena, store, *hash), error);
    arena_release(&arena);
    return ok;
}

bool store_has(const char *store, uint64_t hash)
{
    Arena arena = {0};
    bool has = access(store_path(&arena, store, hash), F_OK) == 0;
    arena_release(&arena);
    return has;
}

bool store_copy_out(const char *store, uint64_t hash, const char *path, Error *error)
{
    Arena arena = {0};
    bool ok = copy(store_path(&arena, store, hash), path, error);
    arena_release(&arena);
    return ok;
}

void store_prune(const char *store, const Map *kept)
{
    Arena arena = {0};
    StringList paths = {0};
    Error ignored;
    folder_list_files(&arena, store, &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++)
        if (map_get(kept, strtoull(file_base_name(paths.items[i]), NULL, 16)) == NO_INDEX)
            unlink(paths.items[i]);
    arena_release(&arena);
}
