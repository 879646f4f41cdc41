// Code stays where it is if moving it could be noticed.
//
// RUN: %{fresh} && %clang -O2 %s %{record}
// RUN: %tailor-cc -Oz %s -ftailor-force -ftailor-no-inlining %{run} && %{expect}
// RUN: llvm-objdump -t program | FileCheck %s
//
// EXPECT: spared region excluded unoptimized with_assembly with_setjmp with_labels
// EXPECT: rewritten region variadic places=2
// EXPECT: rewritten region in_ram places=2
// CHECK: ram{{.*}} in_ram.region.
#include "mix.h"

#include <setjmp.h>
#include <stdarg.h>

#define TWICE(h)                                                                                   \
    STIR(h);                                                                                       \
    printf("%llx\n", h);                                                                           \
    STIR(h);                                                                                       \
    printf("%llx\n", h)

NOINLINE __attribute__((annotate("tailor_exclude"))) void excluded(u64 h)
{
    TWICE(h);
}

__attribute__((optnone)) void unoptimized(u64 h)
{
    TWICE(h);
}

NOINLINE void with_assembly(u64 h)
{
    __asm__ volatile("" : "+r"(h));
    TWICE(h);
}

NOINLINE void with_setjmp(u64 h)
{
    jmp_buf place;
    if (setjmp(place))
        return;
    TWICE(h);
    longjmp(place, 1);
}

NOINLINE void with_labels(u64 h)
{
    static void *const labels[] = {&&even, &&odd, &&last};
    goto *labels[h % 3];
odd:
    h++;
even:
    TWICE(h);
last:
    putchar('\n');
}

NOINLINE void variadic(int count, ...)
{
    va_list arguments;
    for (int turn = 0; turn < count; turn++) {
        va_start(arguments, count);
        u64 h = va_arg(arguments, u64);
        va_end(arguments);
        TWICE(h);
    }
}

// It shares code only within its section.
NOINLINE __attribute__((section("ram"))) void in_ram(u64 h)
{
    TWICE(h);
}

// Ten million levels fit only while the calls are jumps.
static u64 odd_turn(u64 h, u64 left);

static NOINLINE u64 even_turn(u64 h, u64 left)
{
    if (!left)
        return h;
    if (h & 1)
        return odd_turn(h * 0x51 + (h >> 7), left - 1);
    seed++;
    return odd_turn(h * 0x53 + (h >> 9), left - 1);
}

static NOINLINE u64 odd_turn(u64 h, u64 left)
{
    return left ? OPAQUE(&even_turn)(h * 0x55 + (h >> 3), left - 1) : ~h;
}

int main(void)
{
    excluded(seed);
    unoptimized(seed);
    with_assembly(seed);
    with_setjmp(seed);
    with_labels(seed);
    variadic(OPAQUE(2), seed);
    in_ram(seed);
    SHOW(even_turn(seed, 10000000));
}
