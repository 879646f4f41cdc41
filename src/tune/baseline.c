/* Links are repeated only if that accounts for every product: each must have the bytes of a
 * repeated link, or of a link that has no choices. A stripped file has neither.
 */
#include "tune/baseline.h"

#include "support/handoff.h"
#include "support/words.h"
#include "tune/rebuild.h"
#include "tune/relink.h"
#include "tune/store.h"

#include <math.h>
#include <string.h>

bool baseline_keep(Testbed *testbed, StringList outputs, Error *error)
{
    Workspace *workspace = testbed->workspace;
    for (size_t i = 0; i < outputs.count; i++) {
        Product product = {.path = outputs.items[i], .link = NO_INDEX};
        if (!store_add(testbed->store, product.path, &product.baseline_hash, error))
            return false;
        VECTOR_PUSH(&workspace->arena, &workspace->products, product);
    }
    testbed_reset(testbed);
    return true;
}

static uint32_t link_of(const Workspace *workspace, const Product *product, const uint64_t *hashes)
{
    uint32_t found = NO_INDEX;
    for (uint32_t i = 0; i < workspace->links.count; i++)
        if (hashes[i] == product->baseline_hash &&
            (found == NO_INDEX || strcmp(workspace->links.items[i].output, product->path) == 0))
            found = i;
    return found;
}

static bool has_choices(const Workspace *workspace, const char *output)
{
    for (size_t i = 0; i < workspace->links.count; i++)
        if (strcmp(workspace->links.items[i].output, output) == 0)
            return true;
    return false;
}

static bool is_constant(const Workspace *workspace, const Product *product, StringList linked)
{
    for (size_t i = 0; i < workspace->products.count; i++) {
        const Product *original = &workspace->products.items[i];
        if (original->baseline_hash == product->baseline_hash &&
            words_contain(linked, original->path) && !has_choices(workspace, original->path))
            return true;
    }
    return false;
}

/* On success, only the products that can differ are left. */
static bool adopt_links(Testbed *testbed, const uint64_t *hashes, StringList linked)
{
    Workspace *workspace = testbed->workspace;
    __typeof__(workspace->products) varying = {0};
    for (size_t i = 0; i < workspace->products.count; i++) {
        Product product = workspace->products.items[i];
        product.link = link_of(workspace, &product, hashes);
        if (product.link != NO_INDEX)
            VECTOR_PUSH(&workspace->arena, &varying, product);
        else if (!is_constant(workspace, &product, linked))
            return false;
    }
    if (!varying.count)
        return false;
    workspace->products = varying;
    workspace->repeats_links = true;
    testbed_reset(testbed);
    return true;
}

static bool check_plan_is_ours(const Workspace *workspace, Error *error)
{
    for (size_t i = 0; i < workspace->links.count; i++) {
        StringList words = workspace->links.items[i].words;
        for (size_t j = 0; j < words.count; j++)
            if (word_after(words.items[j], FLAG_PREFIX "plan="))
                return error_set(error,
                                 "the build passes %s, which would hold for every variant; leave "
                                 "it out while tuning",
                                 words.items[j]);
    }
    return true;
}

bool baseline_reproduce(Testbed *testbed, StringList linked, bool *is_stable, Error *error)
{
    Workspace *workspace = testbed->workspace;
    uint64_t *hashes = ARENA_NEW(testbed->arena, uint64_t, workspace->links.count);
    double first_build_seconds = workspace->build_seconds;
    *is_stable = true;
    testbed_reset(testbed); /* The baseline has its choices by now. */
    if (!relink_rehearse(testbed, hashes, error))
        return false;
    if (adopt_links(testbed, hashes, linked))
        return true;

    double link_seconds = workspace->build_seconds;
    workspace->build_seconds = first_build_seconds;
    double started = supervisor_clock();
    Variant again = {.choices = testbed->baseline.choices};
    if (!check_plan_is_ours(workspace, error) || !rebuild_variant(testbed, &again, INFINITY, error))
        return false;
    if (again.state != VARIANT_BUILT)
        return error_set(error, "cannot build the baseline a second time: %s", again.problem);
    double rebuild_seconds = supervisor_clock() - started;
    *is_stable = variant_same_bytes(workspace, &again, &testbed->baseline);
    for (size_t i = 0; i < workspace->products.count; i++)
        workspace->products.items[i].baseline_hash = again.hashes[i];
    testbed_reset(testbed);
    workspace->build_seconds =
        adopt_links(testbed, hashes, linked) ? link_seconds : rebuild_seconds;
    return true;
}
