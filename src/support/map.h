/* A hash map from 64-bit keys to 32-bit indices, stored in an arena.
 *
 * It cannot be iterated, so keys may be addresses without making output depend on them.
 */
#ifndef TAILOR_SUPPORT_MAP_H
#define TAILOR_SUPPORT_MAP_H

#include "support/arena.h"

#include <stdint.h>

#define NO_INDEX UINT32_MAX

typedef VECTOR(uint32_t) IndexList;
typedef struct MapEntry MapEntry;

/* A zeroed Map is empty and ready for use. */
typedef struct {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

/* Returns NO_INDEX for an absent key. */
uint32_t map_get(const Map *map, uint64_t key);
/* Storing NO_INDEX makes the key absent again. */
void map_put(Arena *arena, Map *map, uint64_t key, uint32_t value);

static inline uint64_t map_key(const void *pointer)
{
    return (uint64_t)(uintptr_t)pointer;
}

#endif
