// Must hold: label addresses kept in static tables keep pointing into the function that jumps
// through them (any argv[1] changes the stride).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: refused computed-goto machine_a machine_b machine_c
//
// Trained without an argument, and run with one.
// RUN: %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-force && ./program && ./program other
// RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
// GUARD-DAG: total 0
#include "mix.h"

#define MACHINE(name, k, first, second)                                   \
    NOINLINE u64 name(const unsigned char *pc, u64 h, u64 stride)         \
    {                                                                     \
        static void *const labels[] = {&&first, &&second, &&mix, &&stop}; \
        goto *labels[*pc++];                                              \
    add:                                                                  \
        h += k * stride;                                                  \
        goto *labels[*pc++];                                              \
    flip:                                                                 \
        h = ~h ^ k;                                                       \
        STIR(h);                                                          \
        goto *labels[*pc++];                                              \
    mix:                                                                  \
        STIR(h);                                                          \
        h += stride;                                                      \
        goto *labels[*pc++];                                              \
    stop:                                                                 \
        return h;                                                         \
    }
MACHINE(machine_a, 3, add, flip)
MACHINE(machine_b, 3, flip, add) /* the same code as machine_a; only the table differs */
MACHINE(machine_c, 5, add, flip)

static const unsigned char program[] = {0, 2, 1, 0, 0, 2, 1, 2, 0, 3};
static const unsigned char *volatile entry = program;

int main(int argc, char **argv)
{
    (void)argv;
    volatile u64 stride = argc > 1 ? 17 : 8;
    u64 sum = seed;
    for (int i = 0; i < 10000; i++) {
        sum = machine_a(entry, sum, i % 100 ? stride : 1);
        sum = machine_b(entry, sum, stride);
        sum = machine_c(entry, sum, stride);
    }
    return finish(sum, argc > 1 ? 0x416357e1b7a6528du : 0xbeb927be85e7c496u);
}
