// LLVM folds a multiply-add with one rounding where the processor makes two, or the reverse. Each
// factor here may be a constant, but not both, whichever specializations bring them together.

// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-policy=all -ftailor-choices && ./program | diff usual -
// RUN: %{specializations} | FileCheck %s
// CHECK-DAG: observable call guard_and_literal
// CHECK-DAG: observable call {{inner|outer}}_guard
// CHECK-DAG: specialized call {{inner|outer}}_guard

// RUN: %{final} %s -ftailor-force && ./program | diff usual -
// RUN: %python %S/Inputs/random_plans.py "%clang" "%tailor-cc" 3 %s '' ''

#include <stdio.h>

static volatile double near_one = 1 + 0x1p-30;
static volatile int rounds = 2000;
static volatile double sink;

static double inner_guard(double factor, double scale, int count)
{
    sink = count / factor;
    return scale * factor - 1;
}

static double outer_guard(double scale, int count)
{
    sink = count / scale;
    return inner_guard(near_one, scale, count);
}

static double guard_and_literal(double scale, double literal, int count)
{
    sink = count / scale + count / literal;
    return scale * literal - 1;
}

int main(void)
{
    double results[3] = {0};
    for (int i = 0; i < rounds; i++) {
        results[0] = outer_guard(near_one, i);
        results[1] = guard_and_literal(near_one, 1 + 0x1p-30, i);
        results[2] = guard_and_literal(i, i + 2, i);
    }
    printf("%a %a %a\n", results[0], results[1], results[2]);
    return 0;
}
