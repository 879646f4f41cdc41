// In code compiled for speed, small functions that may repeat merge only where no call gets longer.
// The same functions merge freely when they run once, or only on the way to a failure.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -O2 -Wl,--icf=none %s %{run} && %{expect}
// RUN: %tailor-cc -O3 -Wl,--icf=none %s %{run} && %{expect}
// EXPECT: merged twin_a twin_b kind=identical charge_bytes=0
// EXPECT: member twin_a twin_b thunk=false
// EXPECT: refused speed pointed_to_a pointed_to_b near_a near_b
// EXPECT: refused speed below_a below_b recursed_a recursed_b
// EXPECT: shared once_a once_b failing_a failing_b
// EXPECT: member once_a once_b failing_a failing_b charge_bytes=0
//
// RUN: %tailor-cc -O2 -ftailor-goal=size %s %{run} && %{expect} SIZE
// SIZE: shared pointed_to_a pointed_to_b
// SIZE: shared near_a near_b
// SIZE: every charge_bytes=0
#include "member.h"

MEMBER(twin_a, 3)
MEMBER(twin_b, 3)
MEMBER(pointed_to_a, 5)
MEMBER(pointed_to_b, 5)
MEMBER(near_a, 7)
MEMBER(near_b, 9)
MEMBER(below_a, 11)
MEMBER(below_b, 13)
MEMBER(recursed_a, 15)
MEMBER(recursed_b, 17)
MEMBER(once_a, 19)
MEMBER(once_b, 21)
MEMBER(failing_a, 23)
MEMBER(failing_b, 25)

NOINLINE u64 between(u64 h)
{
    if (h == 1)
        exit((int)failing_a(failing_b(h + seed)));
    return below_a(below_b(h));
}

NOINLINE u64 recurse(u64 h, u64 depth)
{
    return depth ? recursed_a(recurse(recursed_b(h), depth / 2)) : h;
}

int main(void)
{
    u64 h = once_a(once_b(seed));
    for (u64 i = 0; i < seed; i++)
        h = between(near_a(near_b(twin_a(twin_b(h)))));
    SHOW(OPAQUE(&pointed_to_a)(OPAQUE(&pointed_to_b)(h)));
    SHOW(recurse(h, seed));
}
