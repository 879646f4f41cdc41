// Must hold: a guard on a floating-point argument tells +0.0 from -0.0 and one NaN from another
// (any argv[1] swaps the common and rare values).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: shared with_bias with_limit with_gain
//
// Trained without an argument, and run with one.
// RUN: %{training} %s && ./trainer
// RUN: %{final} %s -ftailor-force && ./program && ./program other
// RUN: %{specializations} | FileCheck %s --check-prefix=GUARD
// GUARD-DAG: specialized call with_bias: 0@99%;
// GUARD-DAG: specialized call with_gain: 1@99%;
// RUN: %{show} training | %{sites} | FileCheck %s --check-prefix=COUNTS
// COUNTS: with_bias{{.*}} 0=98871 -0=1029 2.5=100;
#include "mix.h"

#include <string.h>

static double from_bits(u64 b)
{
    double d;
    memcpy(&d, &b, sizeof d);
    return d;
}
static u64 to_bits(double d)
{
    u64 b;
    memcpy(&b, &d, sizeof b);
    return b;
}

NOINLINE u64 with_bias(u64 h, double bias)
{
    STIR(h);
    if (bias != 0) {
        STIR(h);
        STIR(h);
        h += (u64)(bias * 16);
    }
    h += to_bits(__builtin_copysign(3.0, bias)) >> 40;
    STIR(h);
    return h;
}

NOINLINE u64 with_limit(u64 h, double limit)
{
    STIR(h);
    if (limit == limit) {
        STIR(h);
        STIR(h);
    }
    h += to_bits(limit);
    STIR(h);
    return h;
}

NOINLINE u64 with_gain(u64 h, float gain)
{
    STIR(h);
    if (gain > 1.0f) {
        STIR(h);
        STIR(h);
    }
    h += to_bits((double)gain * (double)(h & 0xffff));
    STIR(h);
    return h;
}

int main(int argc, char **argv)
{
    (void)argv;
    volatile double zero[2] = {0.0, -0.0};
    volatile double nans[2] = {from_bits(0x7ff8000000000001u), from_bits(0xfff8000000000002u)};
    volatile float gain[2] = {1.0f, 0x1.000002p0f};
    u64 sum = seed;
    for (int i = 0; i < 100000; i++) {
        int pick = (i % 97 == 0) != (argc > 1);
        sum = with_bias(sum, i % 1001 ? zero[pick] : 2.5);
        sum = with_limit(sum, i % 1001 ? nans[pick] : 9.0);
        sum = with_gain(sum, gain[pick]);
    }
    return finish(sum, argc > 1 ? 0x970c92ad6d475307u : 0x7ac3a026d473f59bu);
}
