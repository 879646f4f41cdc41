// Similar arms are fused in place: their ends, their beginnings, their middles, and landing pads.
//
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz -c %s
// RUN: %tailor-cxx branches.o -ftailor-no-regions %{run} && %{expect}
// RUN: %tailor-cxx branches.o -ftailor-no-regions -ftailor-no-branches -o larger
// RUN: %python %{inputs}/smaller.py program larger 150
// RUN: %tailor-cxx -Os -g %s -ftailor-no-regions -ftailor-force %{run}
// RUN: %tailor-cxx -O2 %s %{run} && %{expect} FAST
//
// EXPECT: rewritten branches cases places>=4
// EXPECT: rewritten branches middles
// EXPECT: rewritten branches beginnings
// EXPECT: rewritten branches pads places>=3
// EXPECT: spared branches unmergeable
// FAST: spared branches *
#include "mix.h"

struct Counts {
    u64 a, b, c, d;
};

static NOINLINE int risk(u64 x)
{
    if (x % 11 == 0)
        throw x;
    return printf("%llx\n", x);
}

struct Guard {
    NOINLINE ~Guard()
    {
        puts("left");
    }
};

#define COUNT(field, label)                                                                        \
    counts->field = counts->field * 0x10001 + printf("%s %llx\n", label, h);                       \
    if (counts->field & 4)                                                                         \
        printf("%llx %llx\n", counts->field >> 3, h * h);                                          \
    break

extern "C" {

NOINLINE void cases(Counts *counts, u64 h)
{
    switch (h % 7) {
    case 0:
        COUNT(a, "first");
    case 1:
        COUNT(b, "second");
    case 3:
        COUNT(c, "third");
    case 6:
        COUNT(d, "fourth");
    }
    fflush(stdout);
}

// Each arm needs a value from before the common part after it.
NOINLINE u64 middles(u64 h, u64 divisor)
{
    if (divisor) {
        u64 quotient = h / divisor + putchar('q');
        h += seed;
        STIR(h);
        printf("%llx %d\n", h, 1);
        return quotient + puts("divided");
    }
    int written = fputs("by zero ", stdout) >= 0;
    h ^= seed;
    STIR(h);
    printf("%llx %d\n", h, 2);
    return fprintf(stdout, "%d\n", written);
}

// With variable arguments, which `used` preserves, it cannot be merged whole.
NOINLINE __attribute__((used)) void beginnings(Counts *counts, u64 h, bool left, ...)
{
    if (left) {
        printf("%s %llx %llx\n", "left", h * 3, counts->a);
        printf("%llx %llx %llx\n", counts->b, counts->c, counts->d + h);
        counts->a /= h | 1;
    } else {
        printf("%s %llx %llx\n", "right", h * 7, counts->a);
        printf("%llx %llx %llx\n", counts->b, counts->c, counts->d + h);
        putchar('r');
    }
}

NOINLINE void pads(u64 h)
{
    Guard guard;
    for (int turn = 0; turn < OPAQUE(2); turn++) {
        int first = risk(h + turn);
        if (first > 2) {
            int second = risk(h * 3 + first);
            int third = risk(h * 5 + second);
            risk(third + h);
        }
    }
    risk(h + 8);
}

NOINLINE void unmergeable(u64 h)
{
    if (h & 1) [[clang::nomerge]]
        printf("%s %llx %llx %llx\n", "odd", h, h, h);
    else [[clang::nomerge]]
        printf("%s %llx %llx %llx\n", "even", h, h, h);
}
}

int main()
{
    Counts counts = {1, 2, 3, 4};
    for (u64 h = seed; h < seed + 30; h++) {
        cases(OPAQUE(&counts), h);
        SHOW(middles(h, h % 3));
        beginnings(OPAQUE(&counts), h, h & 2);
        unmergeable(h);
        try {
            pads(h);
        } catch (u64 thrown) {
            SHOW(thrown);
        }
    }
}
