/* Reports name what the linker wrote, but builds also rename, copy and strip it. A training binary
 * holds the path of its profile folder, which no other ELF or WebAssembly file has a reason to, so
 * that is the test. It also keeps us from deleting a file that is not ours.
 */
#include "cli/training_binaries.h"

#include "support/words.h"

#include <elf.h>
#include <fcntl.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* File systems round times down, by up to two seconds. */
    TIME_SLACK_SECONDS = 2,
};

static bool is_code(const void *bytes)
{
    return memcmp(bytes, "\0asm", 4) == 0 ||
           (memcmp(bytes, ELFMAG, SELFMAG) == 0 && ((const Elf32_Ehdr *)bytes)->e_type != ET_CORE);
}

static bool is_training_binary(const char *path, const char *profile_folder)
{
    struct stat file;
    if (lstat(path, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size < EI_NIDENT)
        return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    size_t size = (size_t)file.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (bytes == MAP_FAILED)
        return false;
    bool found = is_code(bytes) && memmem(bytes, size, profile_folder, strlen(profile_folder));
    munmap(bytes, size);
    return found;
}

static void consider(Arena *arena, const TrainingSearch *search, const char *path,
                     StringList *found)
{
    if (!words_contain(*found, path) && is_training_binary(path, search->profile_folder))
        VECTOR_PUSH(arena, found, arena_string(arena, path, strlen(path)));
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

StringList training_binaries_find(Arena *arena, const TrainingSearch *search, StringList outputs)
{
    StringList found = {0};
    for (size_t i = 0; i < outputs.count; i++)
        consider(arena, search, outputs.items[i], &found);

    char *roots[] = {arena_string(arena, search->tree, strlen(search->tree)), NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F &&
            entry->fts_statp->st_ctime >= search->started - TIME_SLACK_SECONDS)
            consider(arena, search, entry->fts_path, &found);
    if (walk)
        fts_close(walk);
    if (found.count)
        qsort((void *)found.items, found.count, sizeof *found.items, compare_paths);
    return found;
}
