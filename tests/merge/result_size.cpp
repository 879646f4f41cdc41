// A result in memory keeps its size. LLVM takes two elements of a smaller one for disjoint.
//
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz %s %{run} && %{expect} TWINS
// TWINS: rewritten twin *Maker*
// RUN: %clangxx -Oz -c -emit-llvm %s -o in.bc && %{merge} in.bc --force && %{expect}
// RUN: %clangxx -O2 merged.ll %{compare}
// EXPECT: shared same_a same_b larger
#include "mix.h"

struct Ints {
    int cells[8];
};
struct Mixed {
    int cells[7];
    float rest;
};
struct Larger {
    int cells[20];
};

#define BODY(Result, k)                                                                            \
    {                                                                                              \
        Result result;                                                                             \
        result.cells[i] = 1;                                                                       \
        result.cells[j] = 2;                                                                       \
        printf("%d %d\n", result.cells[i], k);                                                     \
        return result;                                                                             \
    }

template <typename Result> struct Maker {
    virtual Result make(long i, long j) BODY(Result, 0)
};

extern "C" {
NOINLINE Ints same_a(long i, long j) BODY(Ints, 7);
NOINLINE Ints same_b(long i, long j) BODY(Ints, 8);
NOINLINE Larger larger(long i, long j) BODY(Larger, 9);
}

int main()
{
    Maker<Ints> ints;
    Maker<Mixed> mixed;
    OPAQUE(&ints)->make(OPAQUE(3), OPAQUE(3));
    OPAQUE(&mixed)->make(OPAQUE(3), OPAQUE(3));
    SHOW(same_a(OPAQUE(3), OPAQUE(3)).cells[3]);
    SHOW(OPAQUE(&same_b)(OPAQUE(3), OPAQUE(3)).cells[3]);
    SHOW(OPAQUE(&larger)(OPAQUE(15), OPAQUE(15)).cells[15]);
}
