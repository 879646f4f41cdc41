// Code that only some members have is shared among those, and runs for no other.
//
// RUN: %{fresh} && %clang %s %{record} && %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc && %{expect} && %clang -O2 merged.ll %{compare}
// RUN: grep "call.*@puts" merged.ll | count 1
// RUN: grep "udiv" merged.ll | count 1
// RUN: grep "store volatile i64" merged.ll | count 1
//
// EXPECT: merged no_print no_divide no_store everything kind=aligned
#include "mix.h"

#define PRINT puts(text)
#define DIVIDE h += h / divisor
#define STORE *cell = h
#define MEMBER(name, first, second, third)                                                         \
    NOINLINE u64 name(u64 h, const char *text, u64 divisor, volatile u64 *cell)                    \
    {                                                                                              \
        STIR(h);                                                                                   \
        first;                                                                                     \
        STIR(h);                                                                                   \
        second;                                                                                    \
        STIR(h);                                                                                   \
        third;                                                                                     \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MEMBER(no_print, , DIVIDE, STORE)
MEMBER(no_divide, PRINT, , STORE)
MEMBER(no_store, PRINT, DIVIDE, )
MEMBER(everything, PRINT, DIVIDE, STORE)

/* Each gets an argument that would crash the part it lacks. */
int main(void)
{
    static u64 cell;
    SHOW(no_print(seed, OPAQUE((char *)0), 7, &cell));
    SHOW(no_divide(cell, "second", OPAQUE(0), &cell));
    SHOW(no_store(cell, "third", 9, OPAQUE((u64 *)0)));
    SHOW(everything(cell, "fourth", 11, &cell));
}
