// Groups have no fixed limit: these pass 64 members, and 256.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz %s %{run} && %{expect} CONSTANTS
// CONSTANTS: merged member_* kind=constants functions=300
//
// RUN: %clang -DALIGNED %s %{record}
// RUN: %tailor-cc -Oz -DALIGNED -ftailor-force %s %{run} && %{expect} ALIGNED
// ALIGNED: merged member_* kind=aligned functions=80
#include "mix.h"

static volatile u64 sink;

#define TEN(X, n) X(n##0) X(n##1) X(n##2) X(n##3) X(n##4) X(n##5) X(n##6) X(n##7) X(n##8) X(n##9)
#define EIGHTY(X, n)                                                                               \
    TEN(X, n##0)                                                                                   \
    TEN(X, n##1) TEN(X, n##2) TEN(X, n##3) TEN(X, n##4) TEN(X, n##5) TEN(X, n##6) TEN(X, n##7)
#define HUNDRED(X, n) EIGHTY(X, n) TEN(X, n##8) TEN(X, n##9)

#ifdef ALIGNED
/* The bits of the number choose the instructions, so no two members have one structure. */
#define ALL(X) EIGHTY(X, 1)
#define OWN_PART(n)                                                                                \
    if (n & 1)                                                                                     \
        h += sink;                                                                                 \
    if (n & 2)                                                                                     \
        sink = h;                                                                                  \
    if (n & 4)                                                                                     \
        h *= h;                                                                                    \
    if (n & 8)                                                                                     \
        h /= seed;                                                                                 \
    if (n & 16)                                                                                    \
        h |= h >> 60;                                                                              \
    if (n & 32)                                                                                    \
        h = __builtin_bswap64(h);                                                                  \
    if (n & 64)                                                                                    \
    h -= (short)h
#else
#define ALL(X) HUNDRED(X, 1) HUNDRED(X, 2) HUNDRED(X, 3)
#define OWN_PART(n)                                                                                \
    h += n * n % 1009 + n * 1009;                                                                  \
    sink = h ^ n
#endif

#define DEFINE(n)                                                                                  \
    NOINLINE u64 member_##n(u64 h)                                                                 \
    {                                                                                              \
        STIR(h);                                                                                   \
        OWN_PART(n);                                                                               \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
ALL(DEFINE)

#define CALL(n)                                                                                    \
    SHOW(member_##n(seed));                                                                        \
    SHOW(sink);

int main(void)
{
    ALL(CALL)
}
