// Must hold: setjmp stays a direct call in a live frame, and values needed after longjmp (a
// function id too) are intact.
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
//
// EXPECT: refused returns-twice catch_a catch_b catch_c
#include "mix.h"

#include <setjmp.h>

static jmp_buf env;
static volatile u64 sink;

NOINLINE int never_jumps(jmp_buf e)
{
    sink = e != 0;
    return (int)(sink - 1);
}
NOINLINE void maybe_jump(u64 h)
{
    sink = h;
    if (h & 64)
        longjmp(env, 1);
}

/* "before" is read only after the jump, so its stack slot looks free on the other path. */
#define PROTECTED(name, mark, k)                                                            \
    NOINLINE u64 name(u64 x)                                                                \
    {                                                                                       \
        u64 t = x;                                                                          \
        STIR(t);                                                                            \
        const u64 before = t * k;                                                           \
        volatile u64 progress = 0;                                                          \
        if (mark(env)) {                                                                    \
            u64 r = before + progress + k;                                                  \
            STIR(r);                                                                        \
            return r;                                                                       \
        }                                                                                   \
        u64 a = sink, b = sink + 1, c = sink * 3, d = sink ^ 5, e = sink - 7, f = sink * 9, \
            g = sink >> 1;                                                                  \
        progress = k;                                                                       \
        maybe_jump(x);                                                                      \
        progress += a ^ g;                                                                  \
        maybe_jump(x >> 7);                                                                 \
        u64 r = (((a * b + c) ^ d) * e + f) ^ g;                                            \
        STIR(r);                                                                            \
        return r;                                                                           \
    }
PROTECTED(plain_first, never_jumps, 3)
PROTECTED(catch_a, setjmp, 3)
PROTECTED(catch_b, setjmp, 5)
PROTECTED(catch_c, setjmp, 7)

int main(void)
{
    u64 sum = seed;
    for (int i = 0; i < 500; i++) {
        sum += plain_first(sum & ~(u64)(64 | 64 << 7)); /* both jump bits clear */
        sum += catch_a(sum);
        sum += catch_b(sum);
        sum += catch_c(sum);
    }
    return finish(sum, 0xa17990aed5698bc0u);
}
