/* What the programs that test merging have in common. */
#ifndef MIX_H
#define MIX_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long u64;

#define NOINLINE __attribute__((noinline))

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                                \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* Arithmetic that the functions share, so that transforming them pays. */
#define STIR(h)                                                                                    \
    do {                                                                                           \
        h ^= h >> 29;                                                                              \
        h *= 0x6c8e9cf570932bd5u;                                                                  \
        h += h >> 17;                                                                              \
        h ^= h << 7;                                                                               \
        h += 0x51;                                                                                 \
        h ^= h >> 31;                                                                              \
        h *= 0x2d358dccaa6c78a5u;                                                                  \
        h -= h >> 23;                                                                              \
        h ^= h << 11;                                                                              \
    } while (0)

/* Hides a value from the optimizer. A call through it reaches the function's own symbol. */
#define OPAQUE(value)                                                                              \
    ({                                                                                             \
        __typeof__(value) volatile hidden = (value);                                               \
        hidden;                                                                                    \
    })

static volatile u64 seed = 12345;

#define SHOW(value) printf("%s = %llx\n", #value, (u64)(value))

/* Calls a function both ways: merging rewrites the first call, and the second needs a thunk. */
#define SHOW_BOTH(function, ...) (SHOW(function(__VA_ARGS__)), SHOW(OPAQUE(&function)(__VA_ARGS__)))

static inline int finish(u64 sum, u64 expected)
{
    printf("%016llx\n", sum);
    return sum != expected;
}

#endif
