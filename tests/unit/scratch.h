/* A fixture that runs each test in an empty folder of its own. */
#ifndef TAILOR_TESTS_SCRATCH_H
#define TAILOR_TESTS_SCRATCH_H

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static inline int scratch_enter(void **state)
{
    char *folder = strdup(P_tmpdir "/tailor-unit-XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static inline int scratch_remove_entry(const char *path, const struct stat *status, int type,
                                       struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static inline int scratch_leave(void **state)
{
    const int max_open_folders = 8;
    int result =
        chdir("/") || nftw(*state, scratch_remove_entry, max_open_folders, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

/* Hidden files count too. */
static inline int scratch_count_files(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    int entries = 0;
    while (readdir(folder))
        entries++;
    closedir(folder);
    return entries - 2; /* "." and ".." */
}

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)

#endif
