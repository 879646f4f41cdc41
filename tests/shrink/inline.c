// A function with few calls is inlined where that measures smaller, and only where it is allowed.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %clang -Oz -g -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc && %clang merged.ll %{compare} && opt -passes=verify -disable-output merged.ll
// RUN: FileCheck %s < merged.ll --implicit-check-not=@small
// RUN: FileCheck %s --check-prefix=REPORT < report.json
// REPORT: "kind": "inline",
// REPORT-NEXT: "shared": "small",
// REPORT: "places": 2,
//
// RUN: %{merge} in.bc --no-inlining && FileCheck %s --check-prefix=KEPT < merged.ll
// RUN: %{merge} in.bc --bisect 0 && FileCheck %s --check-prefix=KEPT < merged.ll
// KEPT: define internal {{.*}} @small(
#include "mix.h"

int put(int) __asm__("putchar");

static int small(int h)
{
    puts("small");
    return put(h) + 1;
}

// The odd attributes here and on `large` keep the merger away, but do not hinder inlining.
// CHECK-DAG: define internal {{.*}} @barred(
NOINLINE __attribute__((disable_tail_calls)) static int barred(int h)
{
    put(h);
    return put('b');
}

// CHECK-DAG: define internal {{.*}} @excluded(
__attribute__((annotate("tailor_exclude"))) static int excluded(int h)
{
    put(h);
    return put(h + 1);
}

// CHECK-DAG: define internal {{.*}} @elsewhere(
__attribute__((section("other_text"))) static int elsewhere(int h)
{
    put(h);
    puts("elsewhere");
    return h;
}

// CHECK-DAG: call {{.*}} @replaceable(
__attribute__((weak)) int replaceable(void)
{
    return 3;
}

// CHECK-DAG: define internal {{.*}} @large(
__attribute__((disable_sanitizer_instrumentation)) static u64 large(u64 h)
{
    STIR(h);
    STIR(h);
    return h;
}

NOINLINE int first(int h)
{
    int sum = small(h);
    sum += barred(h);
    sum += excluded(h);
    sum += elsewhere(h);
    return sum + (int)large(seed);
}

int main(void)
{
    int h = OPAQUE('x');
    SHOW(first(h));
    SHOW(small(h + 1));
    SHOW(barred(h + 2));
    SHOW(excluded(h + 3));
    SHOW(elsewhere(h + 4));
    SHOW(replaceable());
    SHOW(large(seed + 1));
}
