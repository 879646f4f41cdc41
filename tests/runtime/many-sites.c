// A function with more than 256 sites calls its probes, which record the same.
//
// RUN: %{fresh}
// RUN: %{train} %s -o program && ./program
// RUN: %{show} tailor-profile | %{sites} > sites
// RUN: grep 'long_list -> one: executions=40 runs=1; argument 1: 3=30 0=10;' sites | count 300
// RUN: llvm-nm program | FileCheck %s
// CHECK: tailor.probe.1
#include "Inputs/watched.h"

#define TEN_TIMES(step) step, step, step, step, step, step, step, step, step, step
#define HUNDRED_TIMES(step) TEN_TIMES((TEN_TIMES(step)))

WATCHED void long_list(unsigned long value)
{
    HUNDRED_TIMES((one(value), one(value), one(value)));
}

int main(void)
{
    for (unsigned long i = 0; i < 40; i++)
        long_list(hide(i % 4 ? 3 : 0));
    return 0;
}
