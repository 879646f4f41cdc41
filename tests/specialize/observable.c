// A value stays variable where a constant would round otherwise, or could be asked about.
//
// RUN: %{fresh} && %{training} %s -lm && ./trainer > expected
// RUN: %{final} %s -lm -ftailor-force && ./program | diff expected -
// RUN: %{specializations} | FileCheck %s
// CHECK-DAG: observable call multiplies_and_adds: 10@100%;
// CHECK-DAG: observable call raises: 8@100%;
// CHECK-DAG: {{observable|not-copyable}} call asks: 10@100%;
// CHECK-DAG: specialized call only_scales: 10@100%;
#include "mix.h"

#include <math.h>

void never_defined(void);

// Zero only if the product is rounded before the sum.
NOINLINE double multiplies_and_adds(unsigned x, unsigned n)
{
    return (n * 0.1 - 1.0) * (x / n);
}

NOINLINE double raises(double x, double base)
{
    return pow(base, x) / base;
}

static inline unsigned checked_quotient(unsigned x, unsigned n)
{
    if (__builtin_constant_p(n) && n > 8)
        never_defined();
    return x / n;
}

NOINLINE unsigned asks(unsigned x, unsigned n)
{
    return checked_quotient(x, n) + x % n;
}

NOINLINE double only_scales(unsigned x, unsigned n)
{
    return x * (double)n + x / n;
}

int main(void)
{
    static volatile unsigned ten = 10;
    static volatile double eight = 8;
    for (unsigned i = 100; i < 400; i++)
        printf("%a %a %u %a\n", multiplies_and_adds(i, ten), raises(i / 37.0, eight), asks(i, ten),
               only_scales(i, ten));
}
