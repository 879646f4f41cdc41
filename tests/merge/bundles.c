// At effort 3, small functions that have nothing in common share a body to save unwind entries.
//
// RUN: %{fresh} && %clang %s %{record}
// DEFINE: %{whole} = %{merge} in.bc --effort 3 --no-regions --no-branches --no-inlining --no-backend
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc && %{whole} && %{expect} && %clang merged.ll %{compare}
// EXPECT: shared announce leave_if_odd shout
//
// Without unwind entries there is nothing to save, and only -Oz accepts what it costs in time.
// RUN: %clang -Oz -fno-asynchronous-unwind-tables -c -emit-llvm %s -o in.bc
// RUN: %{whole} && %{expect} NONE
// RUN: %clang -O2 -c -emit-llvm %s -o in.bc && %{whole} --goal auto && %{expect} NONE
// RUN: %clang -Os -c -emit-llvm %s -o in.bc && %{whole} && %{expect} NONE
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc && %{whole} --effort 2 && %{expect} NONE
// NONE: untouched announce leave_if_odd shout
#include "mix.h"

static NOINLINE u64 announce(u64 h)
{
    return printf("%llu\n", h) + h;
}

static NOINLINE u64 leave_if_odd(u64 h)
{
    if (fflush(NULL) & h)
        abort();
    return h >> 3;
}

static NOINLINE u64 shout(u64 h)
{
    seed ^= (unsigned)putchar('!') * h;
    return seed;
}

int main(void)
{
    SHOW(announce(seed) + 1);
    SHOW(leave_if_odd(seed) + 2);
    SHOW(shout(seed) + 3);
}
