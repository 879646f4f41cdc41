/* The choices of a whole build, gathered from the reports of its links. */
#ifndef TAILOR_TUNE_CHOICES_H
#define TAILOR_TUNE_CHOICES_H

#include "tune/workspace.h"

/* Fills in the workspace's choices, and as its links those of `records` that have any. */
bool choices_gather(Workspace *workspace, const char *reports_folder, LinkRecordList records,
                    Error *error);

bool choices_contain(IndexList choices, uint32_t choice);
bool choices_conflict(const Workspace *workspace, IndexList choices, uint32_t choice);
/* Adds `choice` to an ascending list, unless it is there. */
void choices_insert(Arena *arena, IndexList *choices, uint32_t choice);

/* A number such as "work_percent". */
double choice_number(const Choice *choice, const char *key);
/* A field of its entry, such as "function". Never NULL. */
const char *choice_text(const Choice *choice, const char *key);
/* Equal for the choices of one site. */
uint64_t choice_site_key(const Choice *choice);
/* Changes when any choice does. */
uint64_t choices_hash(const Workspace *workspace);

#endif
