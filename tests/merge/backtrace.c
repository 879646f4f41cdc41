// gdb unwinds through a merged function to the lines of its callers, with and without a thunk.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -g -ftailor-force %s %{run} && %{expect}
// RUN: gdb -nx -batch -iex "set debuginfod enabled off" -ex "break stop_here" \
// RUN:     -ex run -ex backtrace -ex continue -ex backtrace ./program | FileCheck %s
//
// EXPECT: merged direct indirect kind=aligned
// EXPECT: member direct thunk=false
// EXPECT: member indirect thunk=true
#include "mix.h"

static volatile u64 sink;

NOINLINE void stop_here(u64 h)
{
    sink = h;
}

NOINLINE u64 direct(u64 h)
{
    STIR(h);
    stop_here(h);
    STIR(h);
    return h;
}

NOINLINE u64 indirect(u64 h)
{
    STIR(h);
    h /= seed;
    stop_here(h);
    STIR(h);
    return h;
}

NOINLINE void caller(void)
{
    // CHECK: #0 {{.*}}stop_here
    // CHECK-NEXT: #1 {{.*}}direct.merged.1
    // CHECK-NEXT: #2 {{.*}} caller () at {{.*}}backtrace.c:[[@LINE+1]]
    sink = direct(seed);
}

int main(void)
{
    // CHECK-NEXT: #3 {{.*}} main () at {{.*}}backtrace.c:[[@LINE+1]]
    caller();
    // CHECK: #0 {{.*}}stop_here
    // CHECK-NEXT: #1 {{.*}}direct.merged.1
    // CHECK: #{{[23]}} {{.*}} main () at {{.*}}backtrace.c:[[@LINE+1]]
    SHOW(OPAQUE(&indirect)(sink));
}
