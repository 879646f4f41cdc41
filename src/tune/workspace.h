/* All that is needed to build and time variants of one program. It does not change once saved.
 *
 * Paths within the user's tree are relative, so that they also hold in a copy of the tree.
 */
#ifndef TAILOR_TUNE_WORKSPACE_H
#define TAILOR_TUNE_WORKSPACE_H

#include "support/link_record.h"
#include "support/map.h"

#include <jansson.h>

#define WORKSPACE_PROFILE_NAME "tuning.profile"

/* One way to specialize. */
typedef struct {
    json_t *json;        /* as in the report: "entry", "features", "work_percent"... */
    IndexList conflicts; /* each of the two names the other */
    IndexList links;     /* that can apply it */
} Choice;

/* A file of the build that differs between variants. */
typedef struct {
    const char *path;
    uint64_t baseline_hash;
    uint32_t link; /* whose output it is, or is a copy of; NO_INDEX unless links are repeated */
    bool is_used;  /* the benchmark opens it */
} Product;

typedef struct {
    const char *bench; /* lines for the shell */
    const char *check; /* or NULL */
    bool by_wall_clock;
    double timeout_seconds; /* for one run of either; 0 derives it from the baseline's time */
} BenchRequest;

typedef struct {
    Arena arena;
    json_t *owned;      /* an array that keeps the choices' JSON alive */
    const char *folder; /* the state folder: an absolute path */
    BenchRequest request;

    /* Those of the baseline come first, in its order. The rest follow, the most promising first. */
    VECTOR(Choice) choices;
    size_t baseline_choices;
    VECTOR(Product) products;

    bool repeats_links;   /* rather than the whole build */
    LinkRecordList links; /* those that have choices */
    StringList build;
    StringList forced_build; /* empty if there is no need for one */
    StringList clean;        /* empty if the user gave none */
    StringList settings;     /* the user's TAILOR_FLAGS */
    double build_seconds;    /* for one variant */
} Workspace;

const char *workspace_profile(Arena *arena, const char *folder);
bool workspace_save(const Workspace *workspace, Error *error);
/* `workspace` must be zeroed, and released even after a failure. */
bool workspace_load(Workspace *workspace, const char *folder, Error *error);
void workspace_release(Workspace *workspace);

#endif
