// Two files merge the same inline functions apart, in opposite orders. The linker keeps one copy of
// each, from either file, and they must neither call each other in a loop nor lose their body.
//
// RUN: %{fresh}
// RUN: %clangxx -Oz -c -emit-llvm %s -o first.bc
// RUN: %clangxx -Oz -DSECOND -c -emit-llvm %s -o second.bc
// RUN: %{merge} first.bc --force && %{expect} && %clangxx -c merged.ll -o first.o
// RUN: %{merge} second.bc --force && %{expect} && %clangxx -c merged.ll -o second.o
// RUN: %clangxx -DUNMERGED -c %s -o third.o && %clangxx first.bc second.bc %{record}
// RUN: %clangxx first.o second.o %{compare}
// RUN: %clangxx second.o first.o %{compare}
// RUN: %clangxx third.o second.o first.o %{compare}
// RUN: %clangxx third.o first.o second.o %{compare}
//
// EXPECT: shared twin_a twin_b near_a near_b
#include "mix.h"

#define MEMBER(name, k)                                                                            \
    extern "C" inline NOINLINE u64 name(u64 h)                                                     \
    {                                                                                              \
        STIR(h);                                                                                   \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MEMBER(twin_a, 3)
MEMBER(twin_b, 3)
MEMBER(near_a, 5)
MEMBER(near_b, 7)

typedef u64 Function(u64);
Function *second();

#if defined UNMERGED
Function *unmerged[] = {twin_a, near_a};
#elif defined SECOND
Function *second()
{
    SHOW_BOTH(near_b, seed);
    SHOW_BOTH(near_a, seed);
    SHOW_BOTH(twin_b, seed);
    SHOW_BOTH(twin_a, seed);
    return twin_b;
}
#else
int main()
{
    SHOW_BOTH(twin_a, seed);
    SHOW_BOTH(twin_b, seed);
    SHOW_BOTH(near_a, seed);
    SHOW_BOTH(near_b, seed);
    Function *theirs = second();
    CHECK(theirs == twin_b && theirs != twin_a);
}
#endif
