// Values that pay in a loop though they bound nothing, and guards that leave a loop early.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain 900 3 9 > usual && ./plain 700 4 2 > unusual
// RUN: %{training} %s && ./trainer 900 3 9 | diff usual - && ./trainer 800 3 9
// RUN: %{final} %s && ./program 900 3 9 | diff usual - && ./program 700 4 2 | diff unusual -
// RUN: %{specializations} | FileCheck %s
//
// CHECK-DAG: specialized loop predict: 3@100%;
//
// The level is found behind its flag, but LLVM unswitches so small a loop by itself.
// CHECK-DAG: no-gain loop by_level: 9@100%;
//
// Both read a field only sometimes. Only the first one's is known to exist, and can be read early.
// CHECK-DAG: specialized loop through_variable: 3@100%;
// CHECK-DAG: specialized load through_null: 3@100%;
#include "mix.h"

#include <stdlib.h>

typedef struct {
    long unused;
    unsigned divisor;
} Settings;

static unsigned char above[1024], pixels[1024];

NOINLINE void predict(unsigned char *row, const unsigned char *prior, int size, int step)
{
    for (int i = 8; i < size; i++)
        row[i] += row[i - step] ^ prior[i - step] ^ prior[i];
}

NOINLINE u64 by_level(u64 h, int size, int level)
{
    int clamped = level < 1 ? 1 : level > 12 ? 12 : level;
    _Bool is_thorough = (0x1a00U >> (clamped * 2 - 9 & 15) & 1U) != 0;
    for (int i = 0; i < size; i++)
        if (is_thorough & (pixels[i] > 7))
            above[i] = (unsigned char)h++;
    return h;
}

static NOINLINE u64 through_variable(const Settings *settings, u64 h, int size)
{
    for (int i = 0; i < size; i++)
        if (pixels[i] != 1)
            h += (h + pixels[i]) / settings->divisor;
    return h;
}

static NOINLINE u64 through_null(const Settings *settings, u64 h, int size, int never)
{
    for (int i = 0; i < size; i++)
        if (pixels[i] < never)
            h += (h + pixels[i]) / settings->divisor;
    return h;
}

int main(int argc, char **argv)
{
    int size = atoi(argv[1]);
    Settings settings = {0, (unsigned)atoi(argv[2])};
    Settings *volatile escaped = &settings;
    u64 h = (u64)argc;
    for (int i = 0; i < size; i++)
        pixels[i] = (unsigned char)(i * 37 + size);
    for (int round = 0; round < 40; round++) {
        predict(pixels, above, size, (int)escaped->divisor);
        h = by_level(h, size, atoi(argv[3]));
        h = through_variable(&settings, h, size);
        h = through_null(&settings, h, size, size);
        h = through_null(NULL, h, size, argc - 4);
    }
    printf("%llu\n", (unsigned long long)h);
    return 0;
}
