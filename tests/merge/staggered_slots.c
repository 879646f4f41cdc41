// One member starts a slot's life in the middle of the other's. Neither may lose what it holds, and
// the slots that each uses in turn must still share their memory.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force --no-regions --no-branches --no-inlining && %{expect}
// RUN: %clang -O2 merged.ll %{compare}
//
// EXPECT: merged early late frame_bytes>=512 frame_bytes<640
#include "mix.h"

NOINLINE void fill(u64 *words, u64 h)
{
    for (int i = 0; i < OPAQUE(64); i++)
        words[i] = h += i;
}

#define MEMBER(name, before, after)                                                                \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        {                                                                                          \
            before;                                                                                \
            STIR(h);                                                                               \
            seed += h;                                                                             \
            after;                                                                                 \
            seed ^= a[5];                                                                          \
            fill(a, a[63] + h);                                                                    \
            h += a[7];                                                                             \
        }                                                                                          \
        u64 b[64];                                                                                 \
        fill(b, h);                                                                                \
        STIR(h);                                                                                   \
        return h + b[9];                                                                           \
    }
MEMBER(early, u64 a[64]; fill(a, h), )
MEMBER(late, , u64 a[64]; a[5] = 1; a[63] = seed)

int main(void)
{
    SHOW_BOTH(early, seed);
    SHOW_BOTH(late, seed);
}
