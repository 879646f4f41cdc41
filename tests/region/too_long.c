// A function that is too long to compile on trial is reported and left as it is, while the same
// code in a shorter one is merged.
//
// RUN: %{fresh} && %clang -Oz -Xclang -disable-llvm-passes -c -emit-llvm %s -o in.bc
// RUN: %clang in.bc %{record}
// RUN: %{merge} in.bc && %clang merged.ll %{compare} && %{expect}
//
// EXPECT: refused parts-too-long longer
// EXPECT: spared region longer
// EXPECT: spared inline longer
// EXPECT: rewritten region shorter

#include <stdio.h>

static unsigned a = 1, b = 2, c = 3;

static void turn(void)
{
    a++;
}

#define STEP                                                                                       \
    a = (a ^ b) * 31 + c;                                                                          \
    b = (b >> 3) + a;                                                                              \
    c = (c ^ a) * 17 + b;
#define TIMES_4(code) code code code code
#define TIMES_32(code) TIMES_4(TIMES_4(code code))

__attribute__((noinline)) void shorter(void)
{
    TIMES_32(STEP)
}

// 19 instructions, 2,048 times.
__attribute__((noinline)) void longer(void)
{
    TIMES_32(TIMES_32(STEP STEP))
    turn();
}

int main(void)
{
    shorter();
    longer();
    printf("%u %u %u\n", a, b, c);
}
