// With a profile, x86-64 does not compute both sides of a condition to save a branch.
// REQUIRES: x86_64
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual
// RUN: %{training} %s && ./trainer | diff usual -
// RUN: %{final} %s && ./program | diff usual -
// RUN: llvm-objdump --disassemble-symbols=both program | FileCheck %s --implicit-check-not=set
// CHECK: <both>:
//
// RUN: %{final} %s -ftailor-no-backend
// RUN: llvm-objdump --disassemble-symbols=both program | grep set
// RUN: %{final} %s -ftailor-exclude=note
// RUN: llvm-objdump --disassemble-symbols=both program | grep set
#include "mix.h"

NOINLINE static void note(void)
{
    seed += 1;
}

NOINLINE static void both(unsigned a, unsigned b)
{
    if (a > 70 && b < 190)
        note();
}

int main(void)
{
    for (unsigned i = 0; i < 100000; i++)
        both(OPAQUE(i * 37 % 256), OPAQUE(i * 101 % 251));
    SHOW(seed);
}
