/* Modules attract each other by similar functions, which only one group can merge, and by calls,
 * which only one group can inline, specialize or give a merged function's arguments. */
#include "thin/affinity.h"

enum {
    /* Of FINGERPRINT_LENGTH. Less is no better than chance. */
    LEAST_AGREEMENT = 24,
    MOST_NEIGHBOURS = 4,
};

/* About what a call and its function's entry and exit take. */
static const double INSTRUCTIONS_FOR_CALL = 6;

typedef struct {
    Arena *arena;
    Arena scratch;
    Map by_pair;
    AffinityList pairs;
} Finder;

static void attract(Finder *finder, uint32_t one, uint32_t other, double instructions)
{
    if (one == other)
        return;
    Affinity pair = {MIN(one, other), MAX(one, other), 0};
    uint64_t key = (uint64_t)pair.first << 32U | pair.second;
    if (map_get(&finder->by_pair, key) == NO_INDEX) {
        map_put(&finder->scratch, &finder->by_pair, key, (uint32_t)finder->pairs.count);
        VECTOR_PUSH(finder->arena, &finder->pairs, pair);
    }
    finder->pairs.items[map_get(&finder->by_pair, key)].instructions += instructions;
}

static void attract_by_likeness(Finder *finder, const SummaryList *modules)
{
    VECTOR(const Sketch *) sketches = {0};
    IndexList owners = {0};
    for (uint32_t i = 0; i < modules->count; i++) {
        for (size_t j = 0; j < modules->items[i].sketches.count; j++) {
            VECTOR_PUSH(&finder->scratch, &sketches, &modules->items[i].sketches.items[j]);
            VECTOR_PUSH(&finder->scratch, &owners, i);
        }
    }
    SimilarIndex *index =
        similar_index_build(&finder->scratch, sketches.items, (uint32_t)sketches.count);
    for (uint32_t i = 0; i < sketches.count; i++) {
        NeighbourList found = similar_index_query(index, i, LEAST_AGREEMENT);
        /* A function merges once, most likely with its nearest neighbour. */
        for (size_t rank = 0; rank < MIN(found.count, (size_t)MOST_NEIGHBOURS); rank++) {
            Neighbour other = found.items[rank];
            double steps =
                MIN(sketches.items[i]->step_count, sketches.items[other.item]->step_count);
            double share = square((double)other.agreement / FINGERPRINT_LENGTH);
            attract(finder, owners.items[i], owners.items[other.item],
                    steps * share / (double)(2U << rank));
        }
    }
}

static void attract_by_use(Finder *finder, const SummaryList *modules)
{
    Map owners = {0};
    Map user_counts = {0};
    for (uint32_t i = 0; i < modules->count; i++) {
        for (size_t j = 0; j < modules->items[i].mentions.count; j++) {
            Mention mention = modules->items[i].mentions.items[j];
            uint32_t users = map_get(&user_counts, mention.name);
            if (mention.kind != MENTION_USE)
                map_put(&finder->scratch, &owners, mention.name, i);
            else
                map_put(&finder->scratch, &user_counts, mention.name,
                        users == NO_INDEX ? 1 : users + 1);
        }
    }
    for (uint32_t i = 0; i < modules->count; i++) {
        for (size_t j = 0; j < modules->items[i].mentions.count; j++) {
            Mention mention = modules->items[i].mentions.items[j];
            uint32_t owner = map_get(&owners, mention.name);
            if (mention.kind == MENTION_USE && owner != NO_INDEX)
                attract(finder, i, owner,
                        INSTRUCTIONS_FOR_CALL / map_get(&user_counts, mention.name));
        }
    }
}

AffinityList affinity_find(Arena *arena, const SummaryList *modules)
{
    Finder finder = {.arena = arena};
    attract_by_likeness(&finder, modules);
    attract_by_use(&finder, modules);
    arena_release(&finder.scratch);
    return finder.pairs;
}
