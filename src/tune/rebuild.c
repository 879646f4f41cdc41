#include "tune/rebuild.h"

#include "support/file.h"
#include "support/handoff.h"
#include "support/words.h"
#include "tune/store.h"
#include "tune/variant_plan.h"

#include <unistd.h>

typedef struct {
    Arena arena;
    Testbed *testbed;
    double deadline;
    Job job; /* the latest */
} Rebuild;

static const char *missing_product(const Workspace *workspace)
{
    for (size_t i = 0; i < workspace->products.count; i++)
        if (access(workspace->products.items[i].path, F_OK) != 0)
            return workspace->products.items[i].path;
    return NULL;
}

static bool run(Rebuild *rebuild, StringList command, Error *error)
{
    rebuild->job.command = command;
    rebuild->job.end = JOB_UNFINISHED;
    return supervisor_run_jobs(rebuild->testbed->supervisor, &rebuild->job, 1, 1, rebuild->deadline,
                               error);
}

/* As `tailor build` does, this insists if the build takes itself for up to date. */
static bool run_build(Rebuild *rebuild, Error *error)
{
    const Workspace *workspace = rebuild->testbed->workspace;
    if (!run(rebuild, workspace->build, error))
        return false;
    if (!supervisor_job_succeeded(&rebuild->job) || !missing_product(workspace))
        return true;
    if (workspace->clean.count)
        return run(rebuild, workspace->clean, error) && run(rebuild, workspace->build, error);
    return !workspace->forced_build.count || run(rebuild, workspace->forced_build, error);
}

static bool collect(Rebuild *rebuild, Variant *variant, Error *error)
{
    Testbed *testbed = rebuild->testbed;
    const Workspace *workspace = testbed->workspace;
    if (rebuild->job.end == JOB_UNFINISHED)
        return true;
    if (!supervisor_job_succeeded(&rebuild->job))
        return testbed_blame(testbed, variant, "its build", &rebuild->job, error);
    if (missing_product(workspace))
        return error_set(error, "the build did not make '%s' again; add --clean CMD",
                         missing_product(workspace));
    uint64_t *hashes = ARENA_NEW(testbed->arena, uint64_t, workspace->products.count);
    for (size_t i = 0; i < workspace->products.count; i++)
        if (!store_add(testbed->store, workspace->products.items[i].path, &hashes[i], error))
            return false;
    variant->hashes = hashes;
    variant->state = VARIANT_BUILT;
    return true;
}

bool rebuild_variant(Testbed *testbed, Variant *variant, double deadline, Error *error)
{
    const Workspace *workspace = testbed->workspace;
    Rebuild rebuild = {.testbed = testbed, .deadline = deadline};
    Arena *arena = &rebuild.arena;
    const char *plan = arena_format(arena, "%s/variant.plan", testbed->scratch);
    StringList settings = {0};
    words_append(arena, &settings, workspace->settings);
    VECTOR_PUSH(arena, &settings,
                arena_format(arena, "use=%s", workspace_profile(arena, workspace->folder)));
    VECTOR_PUSH(arena, &settings, arena_format(arena, "plan=%s", plan));
    rebuild.job.log = arena_format(arena, "%s/build.log", testbed->scratch);
    rebuild.job.limit_seconds = testbed_build_limit(testbed);
    VECTOR_PUSH(arena, &rebuild.job.environment, handoff_settings_variable(arena, settings));

    for (size_t i = 0; i < workspace->products.count; i++) {
        unlink(workspace->products.items[i].path);
        testbed->placed[i] = 0;
    }
    bool ok = variant_plan_write(plan, workspace, variant->choices, error) &&
              run_build(&rebuild, error) && collect(&rebuild, variant, error);
    arena_release(arena);
    return ok;
}
