/* Plans, as -ftailor-plan reads them. */
#ifndef TAILOR_TUNE_PLAN_FILE_H
#define TAILOR_TUNE_PLAN_FILE_H

#include "tune/workspace.h"

/* A plan for our own links, which are given the profile by -ftailor-use. */
bool plan_file_write(const char *path, const Workspace *workspace, IndexList choices, Error *error);
/* A plan for the user, with a copy of the profile beside it. `tuning` may be NULL. */
bool plan_file_publish(const char *path, const Workspace *workspace, IndexList choices,
                       json_t *tuning, Error *error);
/* Where plan_file_publish puts the profile. */
const char *plan_file_profile(Arena *arena, const char *path);
/* Fails unless every entry is one of the workspace's choices. */
bool plan_file_read(Arena *arena, const char *path, const Workspace *workspace, IndexList *choices,
                    Error *error);

#endif
