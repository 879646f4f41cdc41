// A profile replaces the guesses: a loop that proves short frees what it calls. The generic
// functions behind guards stay apart, though the training's values now go to their copies.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -O2 %s %{run} && %{expect} GUESSED
// GUESSED: refused speed rare_a rare_b busy_a busy_b
//
// RUN: %tailor-cc -O2 -ftailor-generate=profile %s -o training && ./training > /dev/null
// RUN: %tailor-cc -O2 -ftailor-use=profile -ftailor-no-specialize %s %{run} && %{expect} COUNTED
// COUNTED: shared rare_a rare_b
// COUNTED: refused speed busy_a busy_b
//
// RUN: %tailor-cc -O2 -ftailor-use=profile %s -ftailor-report=guarded.json -o guarded
// RUN: ./guarded > actual && diff expected actual
// RUN: ./plain other > expected && ./guarded other > actual && diff expected actual
// RUN: %python -c "import json; r = json.load(open('guarded.json')); \
// RUN:   print(*sorted({s['function'] for s in r['specializations']}), sep=','); \
// RUN:   print(*sorted(f for m in r['merges'] for f in m['functions']), sep=',')" | FileCheck %s
// CHECK: {{^}}scale_a,scale_b{{$}}
// CHECK-NEXT: {{^}}rare_a,rare_b{{$}}
#include "member.h"

MEMBER(rare_a, 3)
MEMBER(rare_b, 5)
MEMBER(busy_a, 7)
MEMBER(busy_b, 9)

#define SCALE(name, k)                                                                             \
    NOINLINE u64 name(u64 h, u64 divisor)                                                          \
    {                                                                                              \
        for (u64 i = 0; i < divisor; i++)                                                          \
            h = h / divisor * k + h % divisor + (h << 9);                                          \
        return h;                                                                                  \
    }
SCALE(scale_a, 1001)
SCALE(scale_b, 2003)

int main(int argc, char **argv)
{
    (void)argv;
    u64 h = seed;
    u64 divisor = (u64)argc + 3;
    for (u64 i = 0; i < seed * 20; i++) {
        h = scale_a(scale_b(busy_a(busy_b(h)), OPAQUE(divisor)), OPAQUE(divisor));
        if (i % 4096 == 0)
            h = rare_a(rare_b(h));
    }
    SHOW(h);
}
