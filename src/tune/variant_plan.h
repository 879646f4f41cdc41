/* Plans, as -ftailor-plan reads them. */
#ifndef TAILOR_TUNE_VARIANT_PLAN_H
#define TAILOR_TUNE_VARIANT_PLAN_H

#include "tune/workspace.h"

/* A plan for our own links, which are given the profile by -ftailor-use. */
bool variant_plan_write(const char *path, const Workspace *workspace, IndexList choices,
                        Error *error);
/* A plan for the user, with a copy of the profile beside it. `tuning` may be NULL. */
bool variant_plan_publish(const char *path, const Workspace *workspace, IndexList choices,
                          json_t *tuning, Error *error);
/* Where variant_plan_publish puts the profile. */
const char *variant_plan_profile(Arena *arena, const char *path);
/* Fails unless every entry is one of the workspace's choices. */
bool variant_plan_read(Arena *arena, const char *path, const Workspace *workspace,
                       IndexList *choices, Error *error);

#endif
