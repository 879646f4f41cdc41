// Functions that LLVM would inline into unrelated callers are merged first.
//
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz -g %s %{run} && FileCheck %s < report.json
// RUN: llvm-nm -C program | FileCheck %s --check-prefix=SYMBOLS --implicit-check-not=lonely
//
// Siblings wait for the merger.
// CHECK: "merges": [
// CHECK: "merged": "{{.*}}scale{{.*}}.merged.
// Twins fold at once, and then so do their callers.
// CHECK: "rewrites": [
// CHECK: "kind": "twin",
// CHECK-NEXT: "shared": "{{.*}}digest
// CHECK: "kind": "twin",
// CHECK-NEXT: "shared": "{{.*}}describe
// Functions whose addresses are compared stay apart.
// SYMBOLS-DAG: compared<1>
// SYMBOLS-DAG: compared<2>
//
// RUN: %tailor-cxx -Oz -ftailor-no-inlining %s %{run} && FileCheck %s --check-prefix=OFF < report.json
// RUN: %tailor-cxx -O2 %s %{run} && FileCheck %s --check-prefix=OFF < report.json
// OFF-NOT: "twin"
// OFF-NOT: scale{{.*}}.merged.
#include "mix.h"

struct Apple {
    u64 weight;
};

struct Pear {
    u64 weight;
};

// The twins' accesses have different types, which must not survive into the one that is kept.
template <typename T> static u64 digest(T *fruit, T *same)
{
    u64 h = fruit->weight;
    STIR(h);
    same->weight = h;
    if (h % 2)
        throw h;
    return fruit->weight;
}

template <typename T> static void describe(T *fruit, T *same)
{
    try {
        SHOW(digest(fruit, same));
    } catch (u64 thrown) {
        SHOW(thrown);
    }
}

template <int N> static u64 scale(u64 h)
{
    STIR(h);
    h += N;
    STIR(h);
    STIR(h);
    return h;
}

template <int N> static u64 compared(u64 h)
{
    STIR(h);
    return h;
}

static u64 lonely(u64 h)
{
    while (h % 7)
        h = h * 3 + (u64)puts("again");
    return h;
}

NOINLINE void elsewhere()
{
    Pear pear = {seed + 1};
    describe(&pear, OPAQUE(&pear));
    SHOW(pear.weight);
    SHOW(scale<5>(seed));
}

int main()
{
    Apple apple = {seed};
    describe(&apple, OPAQUE(&apple));
    elsewhere();
    SHOW(scale<9>(apple.weight));
    SHOW(lonely(seed));
    CHECK(OPAQUE(&compared<1>) != OPAQUE(&compared<2>));
}
