/* A plan: the specializations that `tailor tune` chose, as a file to commit. Needs no LLVM. */
#ifndef TAILOR_SPECIALIZE_SAVED_PLAN_H
#define TAILOR_SPECIALIZE_SAVED_PLAN_H

#include "support/arena.h"
#include "support/error.h"

#include <jansson.h>
#include <stdint.h>

typedef struct {
    uint32_t index;   /* among its site's operands */
    const char *name; /* for people */
} PlanOperand;

typedef struct {
    const char *function; /* that holds the site, as a profile names it */
    const char *source;   /* tells statics apart; empty for other functions */
    const char *kind;
    uint32_t site;      /* the ordinal of its instruction in the function */
    const char *output; /* the base name of the link that it was found in, or NULL */
    /* For people, and never read back: */
    const char *callee;
    uint32_t line;
    VECTOR(PlanOperand) operands;
    VECTOR(StringList) variants; /* each has a value for each operand */
} PlanEntry;

typedef struct {
    const char *path;
    const char *profile_path; /* from the working folder; NULL if the plan names none */
    VECTOR(PlanEntry) entries;
} SavedPlan;

bool saved_plan_read(SavedPlan *plan, Arena *arena, const char *path, Error *error);
json_t *saved_plan_entry_json(const PlanEntry *entry);

#endif
