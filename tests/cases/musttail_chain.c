// Must hold: a million guaranteed tail calls run in constant stack after merging, cloning or
// instrumenting (any argv[1] changes the step).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: refused musttail north east south west
//
// Trained without an argument, and run with one.
// RUN: %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-force && ./program && ./program other
// RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
// GUARD-DAG: specialized constants north: 1000000@100%;
#include "mix.h"

typedef u64 state(u64 h, u64 left, u64 step);
state north, east, south, west;

#define STATE(name, k, odd, even)                                 \
    NOINLINE u64 name(u64 h, u64 left, u64 step)                  \
    {                                                             \
        if (left == 0)                                            \
            return h + k;                                         \
        STIR(h);                                                  \
        h += step * k;                                            \
        STIR(h);                                                  \
        if (h & 1024) __attribute__                               \
            ((musttail)) return odd(h, left - 1, step);           \
        __attribute__((musttail)) return even(h, left - 1, step); \
    }
STATE(north, 3, east, south)
STATE(east, 5, south, west)
STATE(south, 7, west, north)
STATE(west, 11, north, east)

int main(int argc, char **argv)
{
    (void)argv;
    volatile u64 step = argc > 1 ? 9 : 4;
    return finish(north(seed, 1000000, step), argc > 1 ? 0x300ff0a977776492u : 0x05e8a9f35017623fu);
}
