/* Order-sensitive hashing, by xxHash. Results are the same in every run and every module. */
#ifndef TAILOR_SUPPORT_HASH_H
#define TAILOR_SUPPORT_HASH_H

#include <stdint.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, hash);
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    return hash_bytes(hash, &value, sizeof value);
}

static inline uint64_t hash_string(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

#endif
