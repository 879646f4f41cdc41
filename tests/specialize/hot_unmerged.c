// With a profile, alike functions are merged where they are cold and kept apart where they are hot,
// whether the program is built for size or for speed.
//
// DEFINE: %{changed} = %python -c 'import json; r = json.load(open("report.json")); \
// DEFINE:     print([c["functions"] for c in r["merges"] + r.get("rewrites", [])])'
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && ./plain other > unusual
// RUN: %{training} -Oz %s && ./trainer | diff usual -
// RUN: %{final} -Oz %s && ./program | diff usual - && ./program other | diff unusual -
// RUN: %{changed} | FileCheck %s --check-prefix=COLD --implicit-check-not=hot_
// COLD-DAG: cold_a
// COLD-DAG: cold_b
//
// RUN: %{training} %s && ./trainer | diff usual -
// RUN: %{final} %s && ./program | diff usual - && ./program other | diff unusual -
// RUN: %{changed} | FileCheck %s --check-prefix=COLD --implicit-check-not=hot_
//
// Without the profile the hot ones are merged too.
// RUN: %tailor-cc -Oz %s -ftailor-report=report.json -o program
// RUN: %{changed} | grep hot_a
#include "mix.h"

#define HOT(name, step)                                                                            \
    NOINLINE static u64 name(u64 h)                                                                \
    {                                                                                              \
        STIR(h);                                                                                   \
        h = step;                                                                                  \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
HOT(hot_a, h * 77)
HOT(hot_b, h ^ (h >> 5))

#define COLD(name, number)                                                                         \
    NOINLINE static void name(u64 h)                                                               \
    {                                                                                              \
        for (unsigned i = 0; i < (h & 7); i++)                                                     \
            printf("%u %llu %llu\n", i, h % (i + number), h / (i + 3));                            \
        printf("%llx %llx %llx\n", h * h, h >> 9, h * h * h + 1);                                  \
        printf("%llu %llu\n", h * 1001, ~h >> 2);                                                  \
        fflush(stdout);                                                                            \
    }
COLD(cold_a, 11)
COLD(cold_b, 13)

int main(int argc, char **argv)
{
    (void)argv;
    u64 h = seed;
    for (unsigned i = 0; i < 100000; i++)
        h = hot_a(h) + hot_b(h + i);
    SHOW(h);
    if (argc > 1) {
        cold_a(h);
        cold_b(~h);
    }
}
