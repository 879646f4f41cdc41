// At -Oz a load is not copied onto another path, though a load that is wholly redundant still goes.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz %s -Wl,--save-temps %{run}
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefixes=CHECK,LEAN
// RUN: %tailor-cc -Oz -ftailor-no-inlining %s -Wl,--save-temps %{run}
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefixes=CHECK,STOCK
// RUN: %tailor-cc -O2 %s -Wl,--save-temps %{run}
// RUN: llvm-dis program.0.5.precodegen.bc -o - | FileCheck %s --check-prefixes=CHECK,STOCK
#include "mix.h"

// CHECK-LABEL: define {{.*}} @partly(
// LEAN-NOT: phi
// STOCK: phi
// CHECK: ret
NOINLINE u64 partly(u64 *cell)
{
    if (*cell % 2)
        SHOW(seed);
    return *cell;
}

// CHECK-LABEL: define {{.*}} @wholly(
// CHECK-NOT: load i64
// CHECK: ret
NOINLINE u64 wholly(u64 *cell, int which)
{
    if (which) {
        puts("one");
        *cell = 1;
        seed = 1;
    } else {
        *cell = 2;
    }
    return *cell;
}

int main(void)
{
    u64 cell = seed;
    SHOW(OPAQUE(&partly)(&cell));
    SHOW(OPAQUE(&wholly)(&cell, 1));
    SHOW(OPAQUE(&wholly)(&cell, 0));
}
