/* Counts the substrings of a text in a hash table, a Bloom filter, a count-min sketch and a
 * min-hash signature. */
#include "driver.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    unsigned rows, width;
    uint32_t *cells;
} Sketch;

typedef struct {
    size_t key_bytes, slots;
    char *keys;
} Cache;

static uint32_t hash_bytes(const char *key, size_t count, uint32_t hash)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (unsigned char)key[i]) * 16777619;
    return hash;
}

static uint32_t rehash(uint32_t hash, unsigned row)
{
    hash = (hash + row) * 2654435761u;
    return hash ^ hash >> 15;
}

static int cache_touch(Cache *cache, const char *key, uint32_t hash)
{
    char *slot = cache->keys + hash % cache->slots * cache->key_bytes;
    if (memcmp(slot, key, cache->key_bytes) == 0)
        return 1;
    memcpy(slot, key, cache->key_bytes);
    return 0;
}

static int filter_add(Sketch *filter, uint32_t hash)
{
    int seen = 1;
    for (unsigned row = 0; row < filter->rows; row++) {
        uint32_t bit = rehash(hash, row) % (filter->width * 32);
        seen &= filter->cells[bit / 32] >> bit % 32;
        filter->cells[bit / 32] |= 1u << bit % 32;
    }
    return seen;
}

static uint32_t count_add(uint32_t *cells, unsigned rows, unsigned width, uint32_t hash)
{
    uint32_t least = UINT32_MAX;
    for (unsigned row = 0; row < rows; row++) {
        uint32_t count = ++cells[row * width + rehash(hash, row) % width];
        least = count < least ? count : least;
    }
    return least;
}

static void signature_add(uint32_t *greatest, unsigned count, uint32_t hash)
{
    for (unsigned i = 0; i < count; i++)
        if (rehash(hash, i) > greatest[i])
            greatest[i] = rehash(hash, i);
}

static int distance(const char *a, const char *b, size_t count)
{
    int differing = 0;
    for (size_t i = 0; i < count; i++)
        differing += a[i] != b[i];
    return differing;
}

int main(int argc, char **argv)
{
    require(argc == 6, "usage: sketches LENGTH ROWS WIDTH SIGNATURE TEXT");
    size_t length = positive_number(argv[1]), size_bytes;
    unsigned rows = positive_number(argv[2]), width = positive_number(argv[3]);
    unsigned signature_count = positive_number(argv[4]);
    char *text = read_file(argv[5], &size_bytes);

    Cache cache = {length, width, allocate(width, length)};
    Sketch filter = {rows, width, allocate(width, sizeof(uint32_t))};
    uint32_t *counts = allocate(rows * width, sizeof *counts);
    uint32_t *signature = allocate(signature_count, sizeof *signature);
    uint64_t totals[4] = {0};
    for (size_t at = 0; at + length <= size_bytes; at++) {
        uint32_t hash = hash_bytes(text + at, length, 2166136261u);
        totals[0] += cache_touch(&cache, text + at, hash);
        totals[1] += filter_add(&filter, hash);
        totals[2] += count_add(counts, rows, width, hash);
        totals[3] += distance(text + at, text + at / 2, length);
        signature_add(signature, signature_count, hash);
    }
    write_output(totals, sizeof totals);
    write_output(signature, signature_count * sizeof *signature);
    return 0;
}
