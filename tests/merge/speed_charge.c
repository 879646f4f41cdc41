// The charge is graded. Functions that repeat do merge if they are long enough for one more argument
// not to matter, but not if a divisor becomes a variable, or if the difference lies in a loop.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -O2 %s %{run} && %{expect}
// EXPECT: merged long_a long_b long_c charge_bytes>0
// EXPECT: member long_a long_b long_c charge_bytes>0
// EXPECT: refused speed divide_a divide_b inside_a inside_b
// EXPECT: shared outside_a outside_b
//
// RUN: %tailor-cc -O2 -ftailor-goal=size %s %{run} && %{expect} SIZE
// SIZE: shared divide_a divide_b
// SIZE: shared inside_a inside_b
#include "mix.h"

#define FOUR_TIMES(statement) statement statement statement statement

#define LONG(name, k)                                                                              \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        h += k;                                                                                    \
        FOUR_TIMES(STIR(h); STIR(h); STIR(h);)                                                     \
        return h;                                                                                  \
    }
LONG(long_a, 3)
LONG(long_b, 5)
LONG(long_c, 9)

#define DIVIDE(name, k)                                                                            \
    NOINLINE unsigned name(unsigned h)                                                             \
    {                                                                                              \
        FOUR_TIMES(FOUR_TIMES(h = (h | h >> 3) * 77 - (h & 0xf0f1); h ^= 9;))                      \
        return h / k;                                                                              \
    }
DIVIDE(divide_a, 7)
DIVIDE(divide_b, 11)

static volatile double cell = 1;

#define AROUND(name, before, within)                                                               \
    NOINLINE void name(u64 count)                                                                  \
    {                                                                                              \
        FOUR_TIMES(FOUR_TIMES(cell = cell * 0.5 + count;))                                         \
        cell = before;                                                                             \
        _Pragma("nounroll") while (count--) within;                                                \
    }
AROUND(outside_a, 1.5, cell = -cell)
AROUND(outside_b, 2.5, cell = -cell)

static volatile u64 word;

#define INSIDE(name, operation)                                                                    \
    NOINLINE void name(u64 count)                                                                  \
    {                                                                                              \
        FOUR_TIMES(FOUR_TIMES(word = (word << 3) - count;))                                        \
        _Pragma("nounroll") while (count--) word = word operation count;                           \
    }
INSIDE(inside_a, *)
INSIDE(inside_b, ^)

int main(void)
{
    u64 h = seed;
    for (u64 i = 0; i < seed; i++)
        h = long_a(long_b(long_c(h))) + divide_a(divide_b((unsigned)h));
    SHOW(h);
    outside_a(seed);
    outside_b(seed + 2);
    SHOW(cell * cell);
    inside_a(seed);
    inside_b(seed + 2);
    SHOW(word);
}
