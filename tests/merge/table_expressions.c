// Code can compute with an address in ways that no relocation can, so such constants stay out of
// tables: a truncated address, or one mixed with other bits.
//
// RUN: %{fresh} && %clang -Oz -fPIE -pie %s %{record}
// RUN: %tailor-cc -Oz -fPIE -pie -ftailor-force %s %{run} && %{expect}
//
// EXPECT: shared low_*
// EXPECT: shared mixed_*
#include "mix.h"

#define LOW(n)                                                                                     \
    int cell_##n;                                                                                  \
    NOINLINE u64 low_##n(u64 h, volatile unsigned *p)                                              \
    {                                                                                              \
        STIR(h);                                                                                   \
        *p = (unsigned)(uintptr_t)&cell_##n;                                                       \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
#define MIXED(n)                                                                                   \
    NOINLINE u64 mixed_##n(volatile uintptr_t *p, u64 h)                                           \
    {                                                                                              \
        *p = (uintptr_t)&cell_##n ^ 0x55;                                                          \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
#define TRY(n)                                                                                     \
    for (int i = 0; i < OPAQUE(2); i++) {                                                          \
        SHOW(low_##n(seed, &low) + low_##n(seed + 1, &low));                                       \
        CHECK(low == (unsigned)(uintptr_t)&cell_##n);                                              \
        SHOW(mixed_##n(&mixed, seed) + mixed_##n(&mixed, seed + 1));                               \
        CHECK((mixed ^ 0x55) == (uintptr_t)&cell_##n);                                             \
    }
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

EACH(LOW)
EACH(MIXED)

int main(void)
{
    volatile unsigned low;
    volatile uintptr_t mixed;
    EACH(TRY)
}
