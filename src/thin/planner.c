/* No more than one group for each thread is in memory at a time. */
#include "thin/planner.h"

#include "pipeline/inputs_hash.h"
#include "pipeline/notes.h"
#include "pipeline/pipeline.h"
#include "support/folder.h"
#include "support/hash.h"
#include "support/parallel.h"
#include "support/words.h"
#include "thin/constructors.h"
#include "thin/files.h"
#include "thin/groups.h"
#include "thin/privacy.h"
#include "llvm/module.h"
#include "llvm/thin.h"

#include <errno.h>
#include <inttypes.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    bool has_failed;
    Error error;
} Outcome;

typedef struct {
    Arena *arena;
    const PlannerRequest *request;
    Resolution resolution;
    SummaryList modules;
    const uint32_t *hosts;
    IndexList *members; /* for each host, in link order */
    Map owners;
    StringList settings; /* for every job */
    const char *inputs;  /* a hash of the files that the settings name */
    Outcome *outcomes;   /* for each thread */
} Planner;

static const char *path_of(const Planner *planner, Arena *arena, size_t module, ThinFile kind)
{
    return thin_file_path(arena, planner->request->folder,
                          planner->modules.items[module].input->module_id, kind);
}

/* Without a handler, an error would end the process. Its caller learns of it anyway. */
static void ignore_diagnostic(const BridgeDiagnostic *diagnostic, void *state)
{
    (void)diagnostic;
    (void)state;
}

static LLVMContextRef create_context(void)
{
    LLVMContextRef context = LLVMContextCreate();
    bridge_diagnostics_route(context, NULL, ignore_diagnostic, NULL);
    bridge_share_debug_types(context);
    return context;
}

static bool for_each_module(Planner *planner, ParallelTask *task, Error *error)
{
    uint32_t threads = parallel_cores();
    planner->outcomes = ARENA_NEW(planner->arena, Outcome, threads);
    parallel_for(planner->modules.count, threads, task, planner);
    for (uint32_t i = 0; i < threads; i++)
        if (planner->outcomes[i].has_failed)
            return error_set(error, "%s", planner->outcomes[i].error.message);
    return true;
}

static void summarize(void *state, size_t index, uint32_t thread)
{
    const Planner *planner = state;
    Outcome *outcome = &planner->outcomes[thread];
    ModuleSummary *summary = &planner->modules.items[index];
    LLVMContextRef context = create_context();
    LLVMModuleRef module = thin_file_load(
        context, path_of(planner, &summary->arena, index, THIN_RESOLVED), &outcome->error);
    outcome->has_failed |=
        !module ||
        !summary_of_module(summary, module, planner->request->link.is_executable, &outcome->error);
    LLVMContextDispose(context);
}

static bool add_member(const Planner *planner, BridgeMover *mover, LLVMContextRef context,
                       uint32_t member, Error *error)
{
    Arena arena = {0};
    LLVMModuleRef module =
        thin_file_load(context, path_of(planner, &arena, member, THIN_RESOLVED), error);
    arena_release(&arena);
    char *failure = module ? bridge_mover_add(mover, module) : NULL;
    if (failure)
        error_set(error,
                  "cannot join %s to its ThinLTO group: %s; -ftailor-thin-group=0 joins none",
                  planner->modules.items[member].input->module_id, failure);
    LLVMDisposeMessage(failure);
    return module && !failure;
}

/* The host may come later in the link than a member that does not care about its place. */
static bool write_group(const Planner *planner, uint32_t host, const char *path, Error *error)
{
    Arena arena = {0};
    LLVMContextRef context = create_context();
    const IndexList *members = &planner->members[host];
    LLVMModuleRef group =
        thin_file_load(context, path_of(planner, &arena, members->items[0], THIN_RESOLVED), error);
    bool ok = group != NULL;
    if (ok) {
        BridgeMover *mover = bridge_mover_create(group);
        for (size_t i = 1; ok && i < members->count; i++)
            ok = add_member(planner, mover, context, members->items[i], error);
        bridge_mover_destroy(mover);
    }
    if (ok) {
        if (members->count > 1)
            constructors_leave_to_run_time(group);
        privacy_apply(&planner->owners, host, group);
        notes_erase(group, NOTES_SETTINGS);
        for (size_t i = 0; i < planner->settings.count; i++)
            notes_add(group, NOTES_SETTINGS, planner->settings.items[i]);
        notes_add(group, NOTES_INPUTS, planner->inputs);
        ok = thin_file_write(path, group, error);
    }
    LLVMContextDispose(context);
    arena_release(&arena);
    return ok;
}

static bool lacks_job(const Planner *planner, size_t module)
{
    return planner->request->is_distributed &&
           access(planner->modules.items[module].input->module_id, R_OK) != 0;
}

static void write_job(void *state, size_t index, uint32_t thread)
{
    const Planner *planner = state;
    Outcome *outcome = &planner->outcomes[thread];
    if (lacks_job(planner, index))
        return;
    Arena arena = {0};
    const char *path = path_of(planner, &arena, index, THIN_JOB);
    if (planner->hosts[index] == index)
        outcome->has_failed |= !write_group(planner, (uint32_t)index, path, &outcome->error);
    else if (rename(path_of(planner, &arena, index, THIN_EMPTIED), path) != 0)
        outcome->has_failed =
            !error_set(&outcome->error, "cannot write %s: %s", path, strerror(errno));
    arena_release(&arena);
}

/* Finds none if a saved module is missing from the resolution, as with a line break in its name. */
static bool find_modules(Planner *planner, Error *error)
{
    Arena *arena = planner->arena;
    StringList files = {0};
    if (!resolution_read(arena, planner->request->resolution_path, &planner->resolution, error) ||
        !folder_list_files(arena, planner->request->folder, &files, error))
        return false;
    for (size_t i = 0; i < planner->resolution.count; i++) {
        const ResolvedInput *input = &planner->resolution.items[i];
        if (access(thin_file_path(arena, planner->request->folder, input->module_id, THIN_RESOLVED),
                   F_OK) == 0)
            VECTOR_PUSH(arena, &planner->modules, (ModuleSummary){.input = input});
    }
    size_t saved = 0;
    for (size_t i = 0; i < files.count; i++)
        saved += thin_file_is_resolved(files.items[i]);
    if (saved != planner->modules.count)
        planner->modules.count = 0;
    return true;
}

/* Where the results go is no part of a job, so that a cache serves every output. */
static bool belongs_in_job(const char *setting)
{
    return !word_after(setting, "output-name=") && !word_after(setting, "report=");
}

/* Only a setting's last place counts, and most modules repeat the same few. */
static void add_settings(Planner *planner, StringList settings, bool is_from_link)
{
    StringList *all = &planner->settings;
    for (size_t i = 0; i < settings.count; i++) {
        if (is_from_link && !belongs_in_job(settings.items[i]))
            continue;
        size_t kept = 0;
        for (size_t j = 0; j < all->count; j++)
            if (strcmp(all->items[j], settings.items[i]) != 0)
                all->items[kept++] = all->items[j];
        all->count = kept;
        VECTOR_PUSH(planner->arena, all, settings.items[i]);
    }
}

static bool read_settings(Planner *planner, Options *options, Error *error)
{
    add_settings(planner, planner->request->handoff->implied, true);
    for (size_t i = 0; i < planner->modules.count; i++)
        add_settings(planner, planner->modules.items[i].settings, false);
    add_settings(planner, planner->request->handoff->settings, true);
    for (size_t i = 0; i < planner->settings.count; i++)
        if (!options_apply(options, planner->arena, planner->settings.items[i], error))
            return false;
    uint64_t hash = 0;
    if (!options_finish(options, planner->arena, error) || !inputs_hash(options, &hash, error))
        return false;
    planner->inputs = arena_format(planner->arena, "%016" PRIx64, hash);
    return true;
}

static bool plan(Planner *planner, StringList *module_ids, Error *error)
{
    Options options = options_default();
    if (!find_modules(planner, error) || !for_each_module(planner, summarize, error) ||
        !read_settings(planner, &options, error))
        return false;
    for (size_t i = 0; i < planner->modules.count; i++) {
        /* Its type tests depend on the module for full LTO, which the survey did not optimize. */
        if (planner->modules.items[i].is_split)
            return true;
        planner->modules.items[i].stays_alone |= lacks_job(planner, i);
    }
    barriers_raise(&planner->modules, &planner->request->link);
    planner->hosts = groups_choose(planner->arena, &planner->modules, options.thin_group);
    planner->owners =
        privacy_find(planner->arena, &planner->resolution, &planner->modules, planner->hosts);
    planner->members = ARENA_NEW(planner->arena, IndexList, planner->modules.count);
    for (uint32_t i = 0; i < planner->modules.count; i++) {
        VECTOR_PUSH(planner->arena, &planner->members[planner->hosts[i]], i);
        if (!lacks_job(planner, i))
            VECTOR_PUSH(planner->arena, module_ids, planner->modules.items[i].input->module_id);
    }
    return for_each_module(planner, write_job, error);
}

bool planner_run(Arena *arena, const PlannerRequest *request, StringList *module_ids, Error *error)
{
    Planner planner = {.arena = arena, .request = request};
    bool ok = plan(&planner, module_ids, error);
    for (size_t i = 0; i < planner.modules.count; i++)
        arena_release(&planner.modules.items[i].arena);
    return ok;
}
