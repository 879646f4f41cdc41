// A recursive call reaches the member that it named, be that itself or a relative.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s %{run} && %{expect}
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && %clang -O2 merged.ll %{compare}
//
// EXPECT: merged self_a self_a_twin kind=identical
// EXPECT: shared self_a self_b
// EXPECT: shared ping pong calls_self_a
// EXPECT: member ring_a ring_b ring_c
#include "mix.h"

u64 pong(u64, u64), ring_b(u64, u64), ring_c(u64, u64);

#define MEMBER(name, callee, statement)                                                            \
    NOINLINE u64 name(u64 h, u64 depth)                                                            \
    {                                                                                              \
        STIR(h);                                                                                   \
        if (depth)                                                                                 \
            h -= callee(h, depth - 1);                                                             \
        statement;                                                                                 \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MEMBER(self_a, self_a, h += 3)
MEMBER(self_a_twin, self_a_twin, h += 3)
MEMBER(self_b, self_b, h += 5)
MEMBER(calls_self_a, self_a, h += 5)
MEMBER(ping, pong, h += 7)
MEMBER(pong, ping, h += 9)
MEMBER(ring_a, ring_b, h *= depth + 1)
MEMBER(ring_b, ring_c, h ^= depth)
MEMBER(ring_c, ring_a, h += 11)

int main(void)
{
    SHOW_BOTH(self_a, seed, 5);
    SHOW_BOTH(self_a_twin, seed, 6);
    SHOW_BOTH(self_b, seed, 7);
    SHOW_BOTH(calls_self_a, seed, 8);
    SHOW_BOTH(ping, seed, 9);
    SHOW(pong(seed, 10));
    SHOW_BOTH(ring_a, seed, 11);
    SHOW(ring_b(seed, 12));
    SHOW(ring_c(seed, 13));
}
