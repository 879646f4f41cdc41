// A function with a small frame inherits a relative's buffer only within --max-frame-growth.
//
// RUN: %{fresh} && %clang -DBYTES=4096 %s %{record}
// RUN: %clang -Oz -DBYTES=4096 -c -emit-llvm %s -o large.bc
// RUN: %clang -Oz -DBYTES=48 -c -emit-llvm %s -o modest.bc
//
// RUN: %{merge} large.bc && %{expect} REFUSED
// RUN: %{merge} large.bc --force && %{expect} REFUSED
// RUN: %{merge} large.bc --max-frame-growth 4000 && %{expect} REFUSED
// RUN: %{merge} modest.bc --max-frame-growth 16 && %{expect} REFUSED
// REFUSED: refused frame-growth small roomy
//
// RUN: %{merge} modest.bc && %{expect} MODEST && %clang merged.ll %{compare}
// MODEST: merged small roomy frame_growth>=32 frame_growth<=64
//
// RUN: %{merge} large.bc --max-frame-growth unlimited && %{expect} LARGE
// RUN: %{merge} large.bc --max-frame-growth 4200 && %{expect} LARGE && %clang merged.ll %{compare}
// LARGE: merged small roomy frame_bytes>=4096 frame_growth>4000 frame_growth<=4200
// LARGE: member small frame_bytes>=16 frame_bytes<96
// LARGE: member roomy frame_bytes>=4096 frame_bytes<4200
#include "mix.h"

#define MEMBER(name, bytes)                                                                        \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        char text[bytes];                                                                          \
        STIR(h);                                                                                   \
        snprintf(text, sizeof text, "%x", (unsigned)h);                                            \
        h += puts(text) < 0;                                                                       \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MEMBER(small, 16)
MEMBER(roomy, BYTES)

int main(void)
{
    SHOW(small(seed));
    SHOW(roomy(seed + 1));
}
