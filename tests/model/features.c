// Features describe what the constants really do.
//
// RUN: %{fresh} && %{training} %s && ./trainer && %{final} %s && cp program unlisted
// RUN: %{final} %s -ftailor-choices && cmp program unlisted
// RUN: %python %S/Inputs/show_features.py report.json shorten call | FileCheck %s
// CHECK: hit_rate 0.75;
// CHECK: kind.call 1;
// CHECK: operands 1;
// CHECK: smallest_integer 3;
// CHECK: loops_removed 1;
// CHECK: callee.before.loops 1;
// CHECK: callee.after.blocks 1;
// CHECK: callee.after.edges 0;
// CHECK: callee.dependent.loop_bounds 1;
//
// Without its divisor, the loop can be vectorized.
// RUN: %python %S/Inputs/show_features.py report.json divide loop | FileCheck %s --check-prefix=VECTOR
// VECTOR: kind.loop 1;
// VECTOR: vector_share_before 0;
// VECTOR: vector_share_change 0.{{[1-9]}}
// VECTOR: static_cost_gain 0.{{[1-9]}}
// VECTOR: caller.before.divide 1;
// VECTOR: caller.after.divide 0;
// VECTOR: caller.dependent.divide 1;
#include "mix.h"

static unsigned cells[64];

NOINLINE u64 shorten(u64 h, unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++)
        h = h * 31 + (h >> 17);
    return h;
}

NOINLINE void divide(unsigned count, unsigned base)
{
    for (unsigned i = 0; i < count; i++)
        cells[i] = cells[i] / base + i;
}

int main(void)
{
    static volatile unsigned three = 3, eight = 8;
    u64 h = seed;
    for (unsigned i = 0; i < 400; i++) {
        h += shorten(h, i % 4 ? three : 4 + i / 4 % 16);
        divide(32 + i % 32, eight);
    }
    printf("%llx %u\n", h, cells[9]);
}
