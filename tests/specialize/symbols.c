// What may be cloned, and what a clone shares with its original.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && ./plain other > unusual
// RUN: %{training} %s && ./trainer | diff usual -
// RUN: %{final} %s -ftailor-force -ftailor-exclude=secret
// RUN: ./program | diff usual - && ./program other | diff unusual -
// RUN: %{specializations} | FileCheck %s --implicit-check-not=secret
// CHECK-DAG: specialized call apply: twice@100%;
// CHECK-DAG: specialized call counts_calls: 7@100%;
// CHECK-DAG: specialized call recurses: 7@100%;
// CHECK-DAG: not-copyable call has_label: 7@100%;
#include "mix.h"

static NOINLINE u64 twice(u64 h)
{
    return 2 * h + 1;
}

static NOINLINE u64 thrice(u64 h)
{
    return 3 * h + 1;
}

NOINLINE u64 apply(u64 h, u64 (*step)(u64))
{
    return step(step(h) >> 1);
}

// A clone counts in the same variable.
NOINLINE u64 counts_calls(u64 h, unsigned base)
{
    static u64 calls;
    return h / base + ++calls;
}

// One call keeps the value and one changes it.
NOINLINE u64 recurses(u64 h, unsigned base)
{
    if (h < 1000)
        return h % base;
    return recurses(h / base / 4096, base) * 3 + recurses(h >> 40, base + 1);
}

NOINLINE u64 has_label(u64 h, unsigned base)
{
    __asm__ volatile("only_once:");
    return h / base;
}

NOINLINE u64 secret(u64 h, unsigned key)
{
    return h / key;
}

int main(int argc, char **argv)
{
    (void)argv;
    static u64 (*volatile step)(u64);
    static volatile unsigned base;
    u64 h = seed;
    for (int i = 0; i < 1000; i++) {
        int is_unusual = argc > 1 && i % 3 == 0;
        step = is_unusual ? thrice : twice;
        base = is_unusual ? 9 : 7;
        STIR(h);
        h += apply(h, step);
        h += counts_calls(h, base);
        h += recurses(h, base);
        h += has_label(h, base);
        h += secret(h, base);
    }
    printf("%llx\n", h);
}
