/* The files in a folder. */
#ifndef TAILOR_SUPPORT_FOLDER_H
#define TAILOR_SUPPORT_FOLDER_H

#include "support/arena.h"
#include "support/error.h"

/* Appends the paths of the regular files, sorted by name. Hidden ones are left out. */
bool folder_list_files(Arena *arena, const char *folder, StringList *paths, Error *error);
/* Removes the folder and all in it, as far as it can. Symbolic links are not followed. */
void folder_remove(const char *folder);

#endif
