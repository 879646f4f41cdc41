#include "support/folder.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_OPEN_FOLDERS = 16,
};

/* alphasort would depend on the locale. */
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_list_files(Arena *arena, const char *folder, StringList *paths, Error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, compare_names);
    if (count < 0)
        return error_set(error, "cannot read the folder '%s': %s", folder, strerror(errno));
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *path = arena_format(arena, "%s%s%s", folder, separator, entries[i]->d_name);
        struct stat file;
        if (entries[i]->d_name[0] != '.' && stat(path, &file) == 0 && S_ISREG(file.st_mode))
            VECTOR_PUSH(arena, paths, path);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place)
{
    (void)file, (void)type, (void)place;
    remove(path);
    return 0;
}

void folder_remove(const char *folder)
{
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
