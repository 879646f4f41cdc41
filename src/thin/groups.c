/* Joins the pairs that gain most for their size first, and then whatever still fits.
 *
 * Constructors run, and named sections are filled, in the order of the objects. So of the modules
 * that have either, a group takes an unbroken run, and the first of the run is its host.
 */
#include "thin/groups.h"

#include "thin/affinity.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    uint32_t host; /* itself, or a module that is nearer to the host */
    /* Of a host only: */
    uint64_t instructions;
    bool stays_alone;
    uint32_t run_start; /* counted among the modules that keep their place, and gaps */
    uint32_t run_length;
} Member;

typedef struct {
    const SummaryList *modules;
    Member *members;
    uint64_t most_instructions;
} Grouper;

static uint32_t host_of(Member *members, uint32_t module)
{
    while (members[module].host != module)
        module = members[module].host = members[members[module].host].host;
    return module;
}

static bool hosts_before(const Member *one, const Member *other)
{
    if (!one->run_length != !other->run_length)
        return one->run_length > 0;
    return one->host < other->host;
}

static bool join(Grouper *grouper, uint32_t one, uint32_t other)
{
    Member *host = &grouper->members[host_of(grouper->members, one)];
    Member *guest = &grouper->members[host_of(grouper->members, other)];
    if (hosts_before(guest, host)) {
        Member *first = guest;
        guest = host;
        host = first;
    }
    if (host == guest || host->stays_alone || guest->stays_alone ||
        host->instructions + guest->instructions > grouper->most_instructions ||
        grouper->modules->items[one].compatibility !=
            grouper->modules->items[other].compatibility ||
        (guest->run_length && host->run_start + host->run_length != guest->run_start))
        return false;
    guest->host = host->host;
    host->instructions += guest->instructions;
    host->run_length += guest->run_length;
    return true;
}

/* Only the linker knows which of two different definitions counts. */
static void isolate_rivals(Grouper *grouper)
{
    Arena scratch = {0};
    Map definers = {0};
    Map contested = {0};
    for (uint32_t i = 0; i < grouper->modules->count; i++) {
        const ModuleSummary *module = &grouper->modules->items[i];
        for (size_t j = 0; j < module->mentions.count; j++) {
            Mention mention = module->mentions.items[j];
            if (mention.kind == MENTION_USE)
                continue;
            if (mention.kind == MENTION_DEFINITION)
                map_put(&scratch, &contested, mention.name, i);
            uint32_t rival = map_get(&definers, mention.name);
            if (rival != NO_INDEX && map_get(&contested, mention.name) != NO_INDEX)
                grouper->members[i].stays_alone = grouper->members[rival].stays_alone = true;
            map_put(&scratch, &definers, mention.name, i);
        }
    }
    arena_release(&scratch);
}

static int compare_affinities(const void *left, const void *right)
{
    const Affinity *a = left;
    const Affinity *b = right;
    if (a->instructions != b->instructions)
        return COMPARE(b->instructions, a->instructions);
    return a->first != b->first ? COMPARE(a->first, b->first) : COMPARE(a->second, b->second);
}

static void join_by_affinity(Arena *arena, Grouper *grouper)
{
    const ModuleSummary *modules = grouper->modules->items;
    AffinityList pairs = affinity_find(arena, grouper->modules);
    /* Rounded to powers of two, so that an edit seldom changes the groups and misses the cache. */
    for (size_t i = 0; i < pairs.count; i++) {
        Affinity *pair = &pairs.items[i];
        uint64_t size = modules[pair->first].instructions + modules[pair->second].instructions;
        pair->instructions = logb(pair->instructions / (double)(size + 1));
    }
    if (pairs.count)
        qsort(pairs.items, pairs.count, sizeof(Affinity), compare_affinities);
    for (size_t i = 0; i < pairs.count; i++)
        join(grouper, pairs.items[i].first, pairs.items[i].second);
}

/* Unrelated modules still share regions. */
static void join_neighbours(Grouper *grouper)
{
    uint32_t open = 0;
    for (uint32_t i = 1; i < grouper->modules->count; i++) {
        const Member *members = grouper->members;
        if (members[i].host != i || members[i].stays_alone || join(grouper, open, i))
            continue;
        const Member *filled = &members[host_of(grouper->members, open)];
        if (filled->stays_alone || members[i].run_length ||
            members[i].instructions < filled->instructions)
            open = i;
    }
}

uint32_t *groups_choose(Arena *arena, const SummaryList *modules, uint64_t most_instructions)
{
    Grouper grouper = {modules, ARENA_NEW(arena, Member, modules->count), most_instructions};
    uint32_t placed = 0;
    for (uint32_t i = 0; i < modules->count; i++) {
        const ModuleSummary *module = &modules->items[i];
        placed += module->follows_gap;
        grouper.members[i] =
            (Member){i, module->instructions, module->stays_alone, placed, module->keeps_its_place};
        placed += module->keeps_its_place;
    }
    isolate_rivals(&grouper);
    join_by_affinity(arena, &grouper);
    join_neighbours(&grouper);

    uint32_t *hosts = ARENA_NEW(arena, uint32_t, modules->count);
    for (uint32_t i = 0; i < modules->count; i++)
        hosts[i] = host_of(grouper.members, i);
    return hosts;
}
