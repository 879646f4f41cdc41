/* Every variant, the baseline too, runs from a fresh copy at the product's own path. Neither the
 * path nor the pages that one copy happened to get can then favour it.
 */
#include "tune/testbed.h"

#include "support/file.h"
#include "tune/rebuild.h"
#include "tune/relink.h"
#include "tune/store.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    MOST_QUOTED_BYTES = 300,
    /* A variant adds a few functions to a link, which may share the cores with other links. */
    HUNG_BUILD_FACTOR = 20,
    HUNG_BUILD_MARGIN_SECONDS = 120,
};

const char *testbed_store(Arena *arena, const char *folder)
{
    return arena_format(arena, "%s/files", folder);
}

void testbed_reset(Testbed *testbed)
{
    testbed->baseline = variant_baseline(testbed->arena, testbed->workspace);
    testbed->placed = ARENA_NEW(testbed->arena, uint64_t, testbed->workspace->products.count);
}

bool testbed_build(Testbed *testbed, VariantList variants, double deadline, Error *error)
{
    if (testbed->workspace->repeats_links)
        return relink_variants(testbed, variants, deadline, error);
    for (size_t i = 0; i < variants.count && supervisor_clock() < deadline; i++)
        if (!rebuild_variant(testbed, variants.items[i], deadline, error))
            return false;
    return true;
}

bool testbed_has(const Testbed *testbed, const Variant *variant)
{
    for (size_t i = 0; i < testbed->workspace->products.count; i++)
        if (!variant->hashes || !store_has(testbed->store, variant->hashes[i]))
            return false;
    return true;
}

bool testbed_place(Testbed *testbed, const Variant *variant, Error *error)
{
    const Workspace *workspace = testbed->workspace;
    for (size_t i = 0; i < workspace->products.count; i++) {
        uint64_t hash = variant->hashes[i];
        const Product *product = &workspace->products.items[i];
        if (testbed->placed[i] == hash && !product->is_used)
            continue;
        if (!store_copy_out(testbed->store, hash, product->path, error))
            return false;
        testbed->placed[i] = hash;
    }
    return true;
}

void testbed_prune(const Testbed *testbed, VariantList kept)
{
    Arena arena = {0};
    Map hashes = {0};
    for (size_t product = 0; product < testbed->workspace->products.count; product++) {
        map_put(&arena, &hashes, testbed->baseline.hashes[product], 0);
        for (size_t i = 0; i < kept.count; i++)
            map_put(&arena, &hashes, kept.items[i]->hashes[product], 0);
    }
    store_prune(testbed->store, &hashes);
    arena_release(&arena);
}

double testbed_build_limit(const Testbed *testbed)
{
    return testbed->workspace->build_seconds * HUNG_BUILD_FACTOR + HUNG_BUILD_MARGIN_SECONDS;
}

static bool log_tells_of_no_room(const char *path)
{
    static const int CAUSES[] = {ENOSPC, EDQUOT, EFBIG};
    Arena arena = {0};
    FileContents log;
    Error ignored;
    bool is_read = file_read(&arena, path, &log, &ignored);
    bool tells = is_read && strstr(log.bytes, "File size limit exceeded");
    for (size_t i = 0; is_read && i < COUNT_OF(CAUSES); i++)
        tells |= strstr(log.bytes, strerror(CAUSES[i])) != NULL;
    arena_release(&arena);
    return tells;
}

/* On a full disk the log stays empty. Each link that ran at once needed room for a product. */
static bool has_room_for_products(const Testbed *testbed)
{
    uint64_t needed = 0;
    for (size_t i = 0; i < testbed->workspace->products.count; i++) {
        struct stat file;
        if (stat(store_path(testbed->arena, testbed->store, testbed->baseline.hashes[i]), &file) ==
            0)
            needed += (uint64_t)file.st_size * testbed->jobs;
    }
    struct statvfs disk;
    return statvfs(testbed->scratch, &disk) != 0 || !disk.f_blocks ||
           (uint64_t)disk.f_bavail * disk.f_frsize >= needed;
}

bool testbed_blame(const Testbed *testbed, Variant *variant, const char *name, const Job *job,
                   Error *error)
{
    const char *problem = testbed_describe_job(testbed->arena, name, job);
    if (log_tells_of_no_room(job->log) || !has_room_for_products(testbed))
        return error_set(error,
                         "there is no room on the disk for a variant: %s; make room, and the same "
                         "command continues from here",
                         problem);
    variant_reject(variant, problem);
    return true;
}

const char *testbed_describe_job(Arena *arena, const char *name, const Job *job)
{
    const char *text = arena_format(arena, "%s %s", name, supervisor_describe_job(arena, job));
    return testbed_quote_log(arena, text, job->log);
}

const char *testbed_quote_log(Arena *arena, const char *text, const char *path)
{
    Arena scratch = {0};
    FileContents log;
    Error ignored;
    if (file_read(&scratch, path, &log, &ignored)) {
        while (log.size && log.bytes[log.size - 1] == '\n')
            log.bytes[--log.size] = '\0';
        const char *line = memrchr(log.bytes, '\n', log.size);
        if (log.size)
            text = arena_format(arena, "%s, saying \"%.*s\"", text, MOST_QUOTED_BYTES,
                                line ? line + 1 : log.bytes);
    }
    arena_release(&scratch);
    return text;
}
