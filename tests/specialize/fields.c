// Loaded values: a guarded copy of a loop or of the code after a load, and constants carried down.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain 50 3 > usual && ./plain 41 5 > unusual
// RUN: %{training} %s && ./trainer 50 3 | diff usual - && ./trainer 70 3
// RUN: %{final} %s -g && ./program 50 3 | diff usual - && ./program 41 5 | diff unusual -
// RUN: llvm-dwarfdump --verify --quiet program
// RUN: %{specializations} | FileCheck %s
//
// The width differed between the runs, so it is in no guard.
// CHECK-DAG: specialized loop filter_row: 3@100%;
// CHECK-DAG: specialized load scale: 255@100%;
//
// One guard, outside the loop, serves two levels of calls.
// CHECK-DAG: specialized loop quantize_row: 255@100%;
// RUN: llvm-nm program | FileCheck %s --check-prefix=CLONES
// CLONES-DAG: quantize.specialized
// CLONES-DAG: split.specialized
#include "mix.h"

#include <stdlib.h>

typedef struct {
    unsigned width, taps, maximum;
} Image;

static u64 row[128];

NOINLINE void filter_row(const Image *image)
{
    for (unsigned x = 0; x < image->width; x++)
        for (unsigned tap = 0; tap < image->taps; tap++)
            row[x] += row[x + tap + 1] * (tap + 3) + 1;
}

NOINLINE u64 scale(const Image *image, u64 h)
{
    unsigned maximum = image->maximum;
    return h / maximum + (h >> 9) % maximum;
}

static NOINLINE u64 split(u64 h, unsigned steps)
{
    return h / steps ^ (h >> 3) % steps;
}

static NOINLINE u64 quantize(u64 h, unsigned maximum)
{
    return split(h, maximum) + split(~h, maximum + 2);
}

NOINLINE u64 quantize_row(const Image *image, u64 h)
{
    unsigned maximum = image->maximum;
    for (unsigned x = 0; x < image->width; x += 4)
        h += quantize(row[x] + h, maximum);
    return h;
}

int main(int argc, char **argv)
{
    (void)argc;
    static Image images[2];
    u64 h = seed;
    for (int i = 0; i < 2; i++)
        images[i] = (Image){atoi(argv[1]), atoi(argv[2]), 85 * atoi(argv[2])};
    for (int y = 0; y < 200; y++) {
        filter_row(&images[h & 1]);
        for (int i = 0; i < 20; i++)
            h += scale(&images[h & 1], h * 31 + row[i]);
        h = quantize_row(&images[h & 1], h);
    }
    printf("%llx\n", h);
}
