#include "merge/similar.h"

#include "support/hash.h"

#include <stdlib.h>

/* With bands of two, bodies that share 30% of their shingles meet in a bucket 95% of the time. */
enum {
    BAND_LENGTH = 2,
    BAND_COUNT = FINGERPRINT_LENGTH / BAND_LENGTH,
    /* Entries looked at on each side. Buckets are sorted by length, so these are the likeliest. */
    BUCKET_REACH = 8,
};

/* An item's neighbours in one bucket. */
typedef struct {
    uint32_t sides[2];
} Link;

typedef struct {
    Fingerprint fingerprint;
    Link links[BAND_COUNT];
    uint32_t last_query;
} Item;

struct SimilarIndex {
    Arena *arena;
    Item *items;
    uint32_t queries;
    NeighbourList answer;
};

typedef struct {
    uint64_t bucket;
    uint64_t structure;
    uint32_t length;
    uint32_t item;
} Entry;

/* Repeats of a shingle count as new ones, so that a long function is unlike a short one. */
static void add_shingle(Arena *arena, Map *repeats, Fingerprint *fingerprint, uint64_t shingle)
{
    uint32_t repeat = map_get(repeats, shingle) + 1;
    map_put(arena, repeats, shingle, repeat);
    uint64_t hash = hash_add(shingle, repeat);
    uint64_t increment = hash_add(hash, 0) | 1U;
    for (size_t i = 0; i < FINGERPRINT_LENGTH; i++, hash += increment) {
        uint32_t value = (uint32_t)((hash ^ hash >> 32U) * 0x9e3779b97f4a7c15U >> 32U);
        fingerprint->minima[i] = MIN(fingerprint->minima[i], value);
    }
}

static Fingerprint fingerprint_of(const Body *body)
{
    Arena scratch = {0};
    Map repeats = {0};
    Fingerprint fingerprint;
    memset(&fingerprint, 0xff, sizeof fingerprint);
    uint64_t previous = 0;
    for (size_t at = 0; at < body->steps.count; at++) {
        const Step *step = &body->steps.items[at];
        if (step->kind == STEP_LABEL)
            continue;
        add_shingle(&scratch, &repeats, &fingerprint, hash_add(previous, step->hash));
        previous = step->hash;
        /* Shapes are few; the symbols and field offsets tell relatives from look-alikes. */
        for (uint32_t i = 0; i < step->operand_count; i++) {
            LLVMValueRef constant = step->operands[i].constant;
            if (constant && (step->kind == STEP_ADDRESS || LLVMIsAFunction(constant)))
                add_shingle(&scratch, &repeats, &fingerprint, stable_value_hash(constant));
        }
    }
    arena_release(&scratch);
    return fingerprint;
}

Sketch sketch_of(const Body *body)
{
    return (Sketch){.fingerprint = fingerprint_of(body),
                    .structure_hash = body->structure_hash,
                    .machine_hash = body->machine_hash,
                    .structure = body->structure,
                    .identity = body->identity,
                    .step_count = (uint32_t)body->steps.count};
}

uint32_t fingerprint_agreement(const Fingerprint *a, const Fingerprint *b)
{
    uint32_t agreement = 0;
    for (size_t i = 0; i < FINGERPRINT_LENGTH; i++)
        agreement += a->minima[i] == b->minima[i];
    return agreement;
}

static int compare_entries(const void *left, const void *right)
{
    const Entry *a = left;
    const Entry *b = right;
    if (a->bucket != b->bucket)
        return COMPARE(a->bucket, b->bucket);
    if (a->length != b->length)
        return COMPARE(a->length, b->length);
    return a->structure != b->structure ? COMPARE(a->structure, b->structure)
                                        : COMPARE(a->item, b->item);
}

static void link_band(SimilarIndex *index, size_t band, Entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t *minima =
            &index->items[entries[i].item].fingerprint.minima[band * BAND_LENGTH];
        entries[i].bucket = hash_bytes(0, minima, BAND_LENGTH * sizeof *minima);
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i + 1 < count; i++) {
        if (entries[i].bucket != entries[i + 1].bucket)
            continue;
        index->items[entries[i].item].links[band].sides[1] = entries[i + 1].item;
        index->items[entries[i + 1].item].links[band].sides[0] = entries[i].item;
    }
}

SimilarIndex *similar_index_build(Arena *arena, const Sketch *const *sketches, uint32_t count)
{
    SimilarIndex *index = ARENA_NEW(arena, SimilarIndex, 1);
    index->arena = arena;
    index->items = ARENA_NEW(arena, Item, count);
    Entry *entries = ARENA_NEW(arena, Entry, count);
    size_t entry_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        memset(index->items[i].links, 0xff, sizeof index->items[i].links); /* NO_INDEX */
        if (!sketches[i])
            continue;
        index->items[i].fingerprint = sketches[i]->fingerprint;
        entries[entry_count++] =
            (Entry){0, sketches[i]->structure_hash, sketches[i]->step_count, i};
    }
    for (size_t band = 0; band < BAND_COUNT; band++)
        link_band(index, band, entries, entry_count);
    return index;
}

void similar_index_remove(SimilarIndex *index, uint32_t item)
{
    for (size_t band = 0; band < BAND_COUNT; band++) {
        Link link = index->items[item].links[band];
        for (size_t side = 0; side < 2; side++)
            if (link.sides[side] != NO_INDEX)
                index->items[link.sides[side]].links[band].sides[1 - side] = link.sides[1 - side];
        index->items[item].links[band] = (Link){{NO_INDEX, NO_INDEX}};
    }
}

static int compare_neighbours(const void *left, const void *right)
{
    const Neighbour *a = left;
    const Neighbour *b = right;
    return a->agreement != b->agreement ? COMPARE(b->agreement, a->agreement)
                                        : COMPARE(a->item, b->item);
}

static void scan_side(SimilarIndex *index, uint32_t item, size_t band, size_t side,
                      uint32_t min_agreement)
{
    const Fingerprint *own = &index->items[item].fingerprint;
    for (size_t reach = 0; reach < BUCKET_REACH; reach++) {
        item = index->items[item].links[band].sides[side];
        if (item == NO_INDEX)
            return;
        Item *other = &index->items[item];
        if (other->last_query == index->queries)
            continue;
        other->last_query = index->queries;
        uint32_t agreement = fingerprint_agreement(own, &other->fingerprint);
        if (agreement >= min_agreement)
            VECTOR_PUSH(index->arena, &index->answer, (Neighbour){item, agreement});
    }
}

NeighbourList similar_index_query(SimilarIndex *index, uint32_t item, uint32_t min_agreement)
{
    index->queries++;
    index->answer.count = 0;
    for (size_t band = 0; band < BAND_COUNT; band++)
        for (size_t side = 0; side < 2; side++)
            scan_side(index, item, band, side, min_agreement);
    if (index->answer.count)
        qsort(index->answer.items, index->answer.count, sizeof(Neighbour), compare_neighbours);
    return index->answer;
}
