// A loop that gets a constant trip count is still vectorized, though its arrays might overlap.
// REQUIRES: x86_64
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && ./plain other > other
// RUN: %{training} -O3 %s && ./trainer
// RUN: %{final} -O3 %s && ./program | diff usual - && ./program other | diff other -
// RUN: FileCheck %s --input-file=report.json --check-prefix=REPORT
// REPORT: "value": "24"
//
// Unrolled into scalar code, the loop alone would have 24 multiplications.
// RUN: llvm-objdump -d program | grep -c mulss > scalar
// RUN: %python -c 'assert int(open("scalar").read()) < 24'
#include "mix.h"

#include <stdlib.h>

NOINLINE void accumulate(float *sums, const float *weights, float value, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] += weights[i] * value;
}

static volatile int usual_count = 24;
static volatile int distance = 32;

int main(int argc, char **argv)
{
    float *cells = calloc(1024, sizeof *cells);
    for (int i = 0; i < 1024; i++)
        cells[i] = (float)(i % 7);
    /* The other input hits the guard with arrays that overlap. */
    int step = argc > 1 ? 1 : distance;
    for (int i = 0; i < (argc > 1 ? 3 : 20000); i++)
        accumulate(cells + i % 500 + step, cells + i % 500, 0.5f - (float)(i % 2), usual_count);
    for (int i = 0; i < 600; i++)
        printf("%a\n", cells[i]);
    free(cells);
}
