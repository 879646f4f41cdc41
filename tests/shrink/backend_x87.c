// No value stays on the x87 stack across a call, however it came to be there.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Os -ftailor-no-merge -ftailor-force %s %{run}
// RUN: %tailor-cc -Os -ftailor-no-merge -ftailor-force -mno-sse2 %s %{run}
#include "mix.h"

static volatile double real = 1.5, sink;
static volatile long double wide = 2.5L;

// It needs most of the eight registers.
static NOINLINE void crowd(void)
{
    double a = real, b = real, c = real, d = real, e = real, f = real;
    sink = a * 2, sink = b * 3, sink = c * 4, sink = d * 5, sink = e * 6, sink = f * 7;
    sink = a + b + c + d + e + f;
}

static NOINLINE int keep_doubles(void)
{
    double a = real, b = real, c = real, d = real, e = real;
    crowd();
    return (int)(a + b * c + d * e);
}

static NOINLINE void clear(void)
{
    seed++;
    __builtin_ia32_emms();
}

static _Complex long double make(void)
{
    return __builtin_complex((long double)wide, (long double)wide * 2);
}

static NOINLINE _Complex long double keep_pair(void)
{
    _Complex long double pair = OPAQUE(&make)();
    clear();
    return pair;
}

int main(void)
{
    SHOW(keep_doubles());
    SHOW((int)__imag__ OPAQUE(&keep_pair)());
}
