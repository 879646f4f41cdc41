#include "tune/trial.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/json_file.h"
#include "support/words.h"
#include "tune/bench.h"
#include "tune/rebuild.h"
#include "tune/store.h"
#include "tune/variant_plan.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESULT_FORMAT = 1,
};

static bool resolve(Arena *arena, const char *path, const char **absolute, Error *error)
{
    *absolute = realpath(path, ARENA_NEW(arena, char, PATH_MAX));
    return *absolute || error_set(error, "cannot find '%s': %s", path, strerror(errno));
}

/* A symbolic link may lead out of the copy too. */
static bool check_is_private(Arena *arena, const char *product, Error *error)
{
    const char *root;
    const char *path;
    if (!resolve(arena, ".", &root, error) || !resolve(arena, product, &path, error))
        return false;
    return word_after(path, arena_format(arena, "%s/", root)) ||
           error_set(error,
                     "the build makes '%s' outside its own folder, which trials on other "
                     "machines would share; have it build within the folder",
                     product);
}

static bool fetch_baseline(Testbed *testbed, Error *error)
{
    const Workspace *workspace = testbed->workspace;
    const char *store = testbed_store(testbed->arena, workspace->folder);
    for (size_t i = 0; i < workspace->products.count; i++) {
        const Product *product = &workspace->products.items[i];
        uint64_t hash;
        if (!check_is_private(testbed->arena, product->path, error) ||
            !store_add(testbed->store, store_path(testbed->arena, store, product->baseline_hash),
                       &hash, error))
            return false;
    }
    testbed_reset(testbed);
    return true;
}

/* A build may fail in a copy, or record its path. Neither must be put down to the variant. */
static bool rebuild_baseline(Testbed *testbed, Error *error)
{
    Workspace *workspace = testbed->workspace;
    if (workspace->repeats_links)
        return true;
    Variant again = {.choices = testbed->baseline.choices};
    Error cause;
    if (!rebuild_variant(testbed, &again, INFINITY, &cause) || again.state != VARIANT_BUILT)
        return error_set(error, "the build must also work in a copy of the tree, but there %s",
                         again.problem ? again.problem : cause.message);
    for (size_t i = 0; i < workspace->products.count; i++)
        workspace->products.items[i].baseline_hash = again.hashes[i];
    testbed_reset(testbed);
    return true;
}

/* An absolute path in the benchmark, or in a program's search path, leads out of the copy. */
static bool calibrate(Testbed *testbed, Error *error)
{
    const Workspace *workspace = testbed->workspace;
    const Product *original = arena_copy(testbed->arena, workspace->products.items,
                                         workspace->products.count, sizeof *original);
    Error cause;
    if (!bench_calibrate(testbed, &cause))
        return error_set(error, "in a copy of the tree, which absolute paths do not lead to, %s",
                         cause.message);
    for (size_t i = 0; i < workspace->products.count; i++)
        if (original[i].is_used && !workspace->products.items[i].is_used)
            return error_set(error,
                             "in a copy of the tree, the benchmark does not use the copy's '%s'; "
                             "have it find that by a relative path",
                             original[i].path);
    return true;
}

static bool measure(Testbed *testbed, Variant *variant, const TrialRequest *request, Error *error)
{
    VariantList alone = {.items = &variant, .count = 1};
    if (!testbed_build(testbed, alone, INFINITY, error))
        return false;
    if (variant_same_bytes(testbed->workspace, variant, &testbed->baseline))
        variant->state = VARIANT_DUPLICATE;
    BenchRule rule = {.most_pairs = request->most_pairs,
                      .stops_when_clear = !request->runs_all_pairs,
                      .deadline = INFINITY};
    return variant->state != VARIANT_BUILT || bench_time(testbed, alone, &rule, error);
}

static bool write_result(const char *path, const Workspace *workspace, const Variant *variant,
                         Error *error)
{
    json_t *json = json_pack("{sissso}", "format", RESULT_FORMAT, "kind", "trial", "variant",
                             variant_to_json(workspace, variant));
    bool ok = json_file_write(path, json, JSON_INDENT(2), error);
    json_decref(json);
    return ok;
}

bool trial_perform(const TrialRequest *request, Supervisor *supervisor, Error *error)
{
    Arena arena = {0};
    Workspace workspace = {0};
    Testbed testbed = {
        .arena = &arena, .workspace = &workspace, .supervisor = supervisor, .jobs = 1};
    Variant variant = {0};
    const char *folder;
    char scratch[] = ".tailor-trial-XXXXXX";
    bool ok = file_check_writable(request->result, error) &&
              resolve(&arena, request->state_folder, &folder, error) &&
              workspace_load(&workspace, folder, error) &&
              variant_plan_read(&arena, request->plan, &workspace, &variant.choices, error) &&
              (mkdtemp(scratch) ||
               error_set(error, "cannot create a folder in the tree: %s", strerror(errno))) &&
              resolve(&arena, scratch, &testbed.scratch, error);
    if (ok) {
        testbed.store = testbed_store(&arena, testbed.scratch);
        ok = fetch_baseline(&testbed, error) && rebuild_baseline(&testbed, error) &&
             calibrate(&testbed, error) && measure(&testbed, &variant, request, error) &&
             write_result(request->result, &workspace, &variant, error);
        Error ignored;
        if (testbed.placed)
            testbed_place(&testbed, &testbed.baseline, &ignored);
        folder_remove(testbed.scratch);
    }
    workspace_release(&workspace);
    arena_release(&arena);
    return ok;
}

bool trial_read_result(Arena *arena, const Workspace *workspace, const char *path, Variant *variant,
                       Error *error)
{
    json_t *json = json_file_read(path, "trial", RESULT_FORMAT, error);
    bool ok =
        json && (variant_from_json(arena, workspace, json_object_get(json, "variant"), variant) ||
                 error_set(error, "'%s' is not the result of a trial of this program", path));
    json_decref(json);
    return ok;
}
