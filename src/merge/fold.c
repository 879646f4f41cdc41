/* Two functions are taken to fold if their IR names the same constants and symbols in the same
 * order and their machine code is equal. This only affects sizes, never correctness.
 */
#include "merge/fold.h"

#include "support/hash.h"

enum {
    /* Each one costs a compilation, and the first nearly always settles the question. */
    MAX_OUTSIDERS = 2,
};

void fold_index(Merger *merger)
{
    merger->twins_by_hash = (Map){0};
    merger->twins.count = 0;
    for (uint32_t i = 0; merger->options->icf != ICF_NONE && i < merger->candidates.count; i++) {
        if (!merger_is_open(merger, i))
            continue;
        uint64_t hash = merger_sketch(merger, i)->machine_hash;
        if (map_get(&merger->twins_by_hash, hash) == NO_INDEX) {
            map_put(&merger->arena, &merger->twins_by_hash, hash, (uint32_t)merger->twins.count);
            VECTOR_PUSH(&merger->arena, &merger->twins, (IndexList){0});
        }
        IndexList *twins = &merger->twins.items[map_get(&merger->twins_by_hash, hash)];
        VECTOR_PUSH(&merger->arena, twins, i);
    }
}

static bool may_fold(Merger *merger, uint32_t index)
{
    const char *section = LLVMGetSection(merger_at(merger, index)->function);
    if (merger->options->icf == ICF_NONE || (section && *section))
        return false;
    return merger->options->icf == ICF_ALL || !merger_usage(merger, index).address_is_significant;
}

static uint64_t fold_key(Merger *merger, uint32_t index)
{
    return hash_add(merger_sketch(merger, index)->machine_hash,
                    merger_at(merger, index)->size.fold_hash);
}

/* Adds to `kept` the code of twins that are not in the group. */
static void keep_outsiders(Merger *merger, Arena *scratch, const Map *group, uint64_t hash,
                           Map *kept)
{
    uint32_t place = map_get(&merger->twins_by_hash, hash);
    if (place == NO_INDEX)
        return;
    const IndexList *twins = &merger->twins.items[place];
    size_t found = 0;
    for (size_t i = twins->count; i-- > 0 && found < MAX_OUTSIDERS;) {
        uint32_t twin = twins->items[i];
        if (map_get(group, twin) != NO_INDEX || !merger_is_open(merger, twin) ||
            !may_fold(merger, twin) || !merger_measure(merger, &twin, 1))
            continue;
        map_put(scratch, kept, fold_key(merger, twin), 0);
        found++;
    }
}

void fold_net_bytes(Merger *merger, const uint32_t *candidates, size_t count, uint64_t *bytes)
{
    Arena scratch = {0};
    Map group = {0};
    Map searched = {0};
    Map kept = {0};
    for (size_t i = 0; i < count; i++)
        map_put(&scratch, &group, candidates[i], 0);
    for (size_t i = 0; i < count; i++) {
        TrueSize size = merger_at(merger, candidates[i])->size;
        bytes[i] = size.bytes;
        if (!size.fold_hash || !may_fold(merger, candidates[i]))
            continue;
        uint64_t hash = merger_sketch(merger, candidates[i])->machine_hash;
        if (map_get(&searched, hash) == NO_INDEX)
            keep_outsiders(merger, &scratch, &group, hash, &kept);
        map_put(&scratch, &searched, hash, 0);
        if (map_get(&kept, fold_key(merger, candidates[i])) != NO_INDEX)
            bytes[i] = 0;
        map_put(&scratch, &kept, fold_key(merger, candidates[i]), 0);
    }
    arena_release(&scratch);
}
