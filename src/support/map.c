#include "support/map.h"

#include "support/hash.h"

#include <stdbool.h>

enum {
    FIRST_CAPACITY = 16,
};

struct MapEntry {
    uint64_t key;
    uint32_t value;
    bool used;
};

static MapEntry *find_entry(const Map *map, uint64_t key)
{
    size_t mask = map->capacity - 1;
    size_t at = (size_t)hash_add(0, key) & mask;
    while (map->entries[at].used && map->entries[at].key != key)
        at = (at + 1) & mask;
    return &map->entries[at];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = MAX(old.capacity * 2, (size_t)FIRST_CAPACITY);
    map->entries = ARENA_NEW(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].used)
            *find_entry(map, old.entries[i].key) = old.entries[i];
}

uint32_t map_get(const Map *map, uint64_t key)
{
    if (!map->capacity)
        return NO_INDEX;
    const MapEntry *entry = find_entry(map, key);
    return entry->used ? entry->value : NO_INDEX;
}

void map_put(Arena *arena, Map *map, uint64_t key, uint32_t value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find_entry(map, key);
    map->count += !entry->used;
    *entry = (MapEntry){.key = key, .value = value, .used = true};
}
