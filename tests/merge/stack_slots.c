// Members share stack slots, so the frame is the largest of theirs and not the sum. Slots that one
// member has live together stay distinct, whatever the lifetimes of the others.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s %{run} && %{expect}
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && %clang -O2 merged.ll %{compare}
//
// EXPECT: shared nested swapped unmarked
// EXPECT: shared in_turn in_turn_aligned
// EXPECT: member in_turn frame_bytes>=512 frame_bytes<640
// EXPECT: apart nested in_turn
// EXPECT: every frame_bytes<1200 frame_growth<=64
//
// RUN: %{merge} in.bc --force --max-frame-growth unlimited && %{expect} ALL
// RUN: %clang -O2 merged.ll %{compare}
// ALL: shared in_turn in_turn_aligned nested swapped unmarked
// ALL: every frame_bytes<1200
#include "mix.h"

NOINLINE void fill(u64 *words, u64 h)
{
    for (int i = 0; i < OPAQUE(64); i++)
        words[i] = h += i;
}

NOINLINE u64 digest(const u64 *words, uintptr_t alignment)
{
    CHECK(OPAQUE((uintptr_t)words) % alignment == 0);
    return words[0] * 3 + words[63];
}

#define USE(array)                                                                                 \
    fill(array, h);                                                                                \
    STIR(h);                                                                                       \
    h += digest(array, __alignof__(array))

NOINLINE u64 in_turn(u64 h)
{
    {
        u64 a[64];
        USE(a);
    }
    {
        u64 b[64];
        USE(b);
    }
    return h;
}

NOINLINE u64 in_turn_aligned(u64 h)
{
    {
        u64 a[64];
        USE(a);
    }
    {
        _Alignas(32) u64 b[64];
        USE(b);
    }
    return h + 1;
}

NOINLINE u64 nested(u64 h)
{
    u64 a[64];
    USE(a);
    {
        u64 b[64];
        USE(b);
    }
    return h + digest(a, 8);
}

NOINLINE u64 swapped(u64 h)
{
    u64 b[64], a[64];
    USE(a);
    USE(b);
    return h * digest(b, 8) + digest(a, 8);
}

/* clang gives no lifetime markers to a variable that a jump can bypass. */
NOINLINE u64 unmarked(u64 h)
{
    if (!h)
        goto bypass;
    u64 a[64];
bypass:
    USE(a);
    {
        u64 b[64];
        USE(b);
    }
    return h - digest(a, 8);
}

int main(void)
{
    SHOW_BOTH(in_turn, seed);
    SHOW_BOTH(in_turn_aligned, seed);
    SHOW_BOTH(nested, seed);
    SHOW_BOTH(swapped, seed);
    SHOW_BOTH(unmarked, seed);
}
