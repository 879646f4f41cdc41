// The paper's three cases, chosen by trial: one value, several values, several arguments.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && ./plain other > unusual
// RUN: %{training} %s && ./trainer | diff usual -
// RUN: %{final} %s && ./program | diff usual - && ./program other | diff unusual -
// RUN: %{specializations} | FileCheck %s
// CHECK-DAG: specialized call one_value: 10@100%;
// CHECK-DAG: specialized call several_values: 3@25% 7@50% 9@25%;
//
// Of the four pairs of these values, only two were ever seen together.
// CHECK-DAG: specialized call several_arguments: 11,17@50% 13,19@50%;
//
// A branch that is taken once for a hundred rounds of work is not worth a copy.
// CHECK-DAG: no-gain call little_gain: 1@100%;
//
// Both calls to one_value go to one clone, and leaving specialization out leaves all clones out.
// RUN: llvm-nm program | grep one_value.specialized | count 1
// RUN: %{final} %s -ftailor-no-specialize && ./program other | diff unusual -
// RUN: llvm-nm program | not grep specialized
//
// RUN: %{final} %s -ftailor-bisect=1 && %{specializations} | FileCheck %s --check-prefix=FIRST
// FIRST: bisect call
// FIRST: total 1
// RUN: %{final} %s -ftailor-max-growth=0 && %{specializations} | FileCheck %s --check-prefix=NONE
// NONE: growth call
// NONE: total 0
//
// RUN: %{final} %s -g -Rpass=tailor-specialize 2>&1 | FileCheck %s --check-prefix=REMARK
// REMARK: arguments.c:{{.*}} specialized one_value
// RUN: %{specializations} | FileCheck %s
// RUN: llvm-dwarfdump --verify --quiet program && ./program other | diff unusual -
// RUN: cp program first && %{final} %s -g -Rpass=tailor-specialize 2> /dev/null && cmp first program
#include "mix.h"

NOINLINE u64 one_value(u64 h, unsigned base)
{
    return h / base + h % base * 77 + (h >> 7) / base;
}

NOINLINE u64 several_values(u64 h, unsigned base)
{
    return h / base * 5 + (h >> 3) % base + (h >> 9) / base + (h >> 11) / base;
}

NOINLINE u64 several_arguments(u64 h, unsigned rows, unsigned columns)
{
    return h / rows + (h >> 5) % rows + (h >> 1) / columns + (h >> 9) % columns;
}

NOINLINE u64 little_gain(u64 h, unsigned mode)
{
    if (mode == 2)
        puts("mode 2");
    for (u64 i = 0; i < 100 + (h & 1); i++)
        h = h * 31 + (h >> 17);
    return h;
}

int main(int argc, char **argv)
{
    (void)argv;
    static volatile unsigned ten, bases[4], rows[2], columns[2], mode;
    unsigned shift = argc > 1;
    ten = 10 + shift, mode = 1 + 2 * shift;
    bases[0] = bases[2] = 7, bases[1] = 3, bases[3] = 9 + shift;
    rows[shift] = 11, rows[!shift] = 13, columns[0] = 17, columns[1] = 19;
    u64 h = seed;
    for (unsigned i = 0; i < 4000; i++) {
        h = h * 6364136223846793005u + one_value(h, ten);
        h += several_values(h, bases[i % 4]);
        h += several_arguments(h, rows[i % 2], columns[i % 2]);
        h += one_value(~h, ten);
        if (i % 16 == 0)
            h += little_gain(h, mode);
    }
    printf("%llx\n", h);
}
