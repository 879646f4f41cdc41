/* The summary step: turns the modules that a survey saved into jobs. */
#ifndef TAILOR_THIN_PLANNER_H
#define TAILOR_THIN_PLANNER_H

#include "support/handoff.h"
#include "thin/barriers.h"

typedef struct {
    const char *folder;          /* the survey's, which gets the jobs too */
    const char *resolution_path; /* from the survey */
    const Handoff *handoff;
    LinkFacts link;
    bool is_distributed; /* members of archives then get no job, and are optimized alone */
} PlannerRequest;

/* Lists the modules that got a job. It is empty if the link allows no groups. */
bool planner_run(Arena *arena, const PlannerRequest *request, StringList *module_ids, Error *error);

#endif
