// Code compiled for speed merges only where no call gets longer: identical bodies without thunks.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -O2 -Wl,--icf=none %s %{run} && %{expect}
// RUN: %tailor-cc -O3 -Wl,--icf=none %s %{run} && %{expect}
// EXPECT: merged twin_a twin_b kind=identical
// EXPECT: member twin_a twin_b thunk=false
// EXPECT: refused speed pointed_to_a pointed_to_b near_a near_b
//
// RUN: %tailor-cc -O2 -ftailor-goal=size %s %{run} && %{expect} SIZE
// SIZE: shared pointed_to_a pointed_to_b
// SIZE: shared near_a near_b
#include "mix.h"

#define MEMBER(name, k)      \
    NOINLINE u64 name(u64 h) \
    {                        \
        STIR(h);             \
        h += k;              \
        STIR(h);             \
        return h;            \
    }
MEMBER(twin_a, 3)
MEMBER(twin_b, 3)
MEMBER(pointed_to_a, 5)
MEMBER(pointed_to_b, 5)
MEMBER(near_a, 7)
MEMBER(near_b, 9)

int main(void)
{
    SHOW(twin_a(twin_b(seed)));
    SHOW(OPAQUE(&pointed_to_a)(OPAQUE(&pointed_to_b)(seed)));
    SHOW(near_a(near_b(seed)));
}
