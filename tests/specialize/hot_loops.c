// With a profile, hot inner loops start at a cache line, and no others.
// REQUIRES: x86_64
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && %{training} %s && ./trainer
// DEFINE: %{flags} =
// DEFINE: %{assemble} = %{final} %s %{flags} -Wl,--lto-emit-asm && cat program*.s
// RUN: %{final} %s && ./program | diff usual -
// RUN: %{assemble} | FileCheck %s --implicit-check-not='.p2align 6'
// CHECK: {{^}}hot:
// CHECK: .p2align 6
// CHECK: .size hot
//
// REDEFINE: %{flags} = -ftailor-no-loop-alignment
// RUN: %{assemble} | FileCheck %s --check-prefix=NONE --implicit-check-not='.p2align 6'
// REDEFINE: %{flags} = -DCHOSEN
// RUN: %{assemble} | FileCheck %s --check-prefix=NONE --implicit-check-not='.p2align 6'
// REDEFINE: %{flags} = -ftailor-exclude=hot
// RUN: %{assemble} | sed -n '/^hot:/,/size.hot/p' > excluded.s
// RUN: FileCheck %s --input-file=excluded.s --check-prefix=NONE --implicit-check-not='.p2align 6'
// NONE: {{^}}hot:
#include "mix.h"

NOINLINE u64 hot(u64 h)
{
#ifdef CHOSEN
    __attribute__((code_align(32)))
#endif
    while (h % 1024)
        h = h * 31 + (h >> 17) + 1;
    return h;
}

NOINLINE u64 rare(u64 h)
{
    while (h % 16)
        h = h * 29 + (h >> 19) + 1;
    return h;
}

int main(void)
{
    u64 h = rare(seed);
    for (unsigned i = 1; i < 1000; i++)
        h = hot(h + i);
    printf("%llx\n", h);
}
