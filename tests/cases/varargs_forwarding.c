// Must hold: variadic arguments, in registers and on the stack, reach the body after merging,
// cloning or guarding (any argv[1] changes the count).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: refused varargs gather_a gather_b gather_c gather_d
//
// Trained without an argument, and run with one.
// RUN: %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-force && ./program && ./program other
// RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
// GUARD-DAG: specialized {{.*}} gather_a: 10@100%;
#include "mix.h"

#include <stdarg.h>

#define VARIADIC(name, k)                       \
    NOINLINE u64 name(u64 h, int pairs, ...)    \
    {                                           \
        va_list ap;                             \
        va_start(ap, pairs);                    \
        STIR(h);                                \
        for (int i = 0; i < pairs; i++) {       \
            h += (u64)va_arg(ap, int) * k;      \
            h ^= (u64)(va_arg(ap, double) * 8); \
            STIR(h);                            \
        }                                       \
        va_end(ap);                             \
        return h;                               \
    }
VARIADIC(gather_a, 3)
VARIADIC(gather_b, 3)
VARIADIC(gather_c, 11)
VARIADIC(gather_d, 13)

#define TEN_PAIRS 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9, 9.5, 10, 10.5
static u64 (*volatile indirect)(u64, int, ...) = gather_b;

int main(int argc, char **argv)
{
    (void)argv;
    volatile int pairs = argc > 1 ? 7 : 10;
    u64 sum = seed;
    for (int i = 0; i < 5000; i++) {
        sum = gather_a(sum, pairs, TEN_PAIRS);
        sum = indirect(sum, pairs, TEN_PAIRS);
        sum = gather_c(sum, i % 50 ? pairs : 2, TEN_PAIRS);
        sum = gather_d(sum, pairs, TEN_PAIRS);
    }
    return finish(sum, argc > 1 ? 0xc2e771e34e373ad7u : 0xfc0f17158d0fb1b6u);
}
