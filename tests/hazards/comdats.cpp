// An inline function has one address and one static variable, whether the copy that wins is native
// or transformed.
//
// DEFINE: %{holds} = -ftailor-force %{run}
// RUN: %{fresh} && %clangxx -O2 -fPIC -DOTHER -c %s -o native.o && %clangxx native.o %s %{record}
// RUN: %tailor-cxx -Oz -fPIC -c %s -o bitcode.o
// RUN: %tailor-cxx native.o bitcode.o %{holds}
// RUN: %tailor-cxx bitcode.o native.o %{holds} && %{changes} MERGED
// RUN: %tailor-cxx -r bitcode.o -o part.o -ftailor-report=report.json && %{changes} MERGED
// RUN: %clangxx part.o native.o %{compare} && %clangxx native.o part.o %{compare}
// RUN: %tailor-cxx -Oz -fPIC -DOTHER -shared %s -o other.so && %tailor-cxx bitcode.o ./other.so %{holds}
// MERGED: did {{constants|aligned}} {{.*}}count
#include "mix.h"

template <int K> NOINLINE u64 count(u64 h)
{
    static u64 calls;
    STIR(h);
    h += ++calls * 77 + K;
    STIR(h);
    return h;
}

using Counter = u64 (*)(u64);
Counter other(bool first);

#ifdef OTHER
Counter other(bool first)
{
    SHOW(count<2>(count<1>(seed)));
    return first ? count<1> : count<2>;
}
#else
int main()
{
    SHOW_BOTH(count<1>, seed);
    CHECK(other(true) == count<1> && other(false) == count<2>);
    SHOW_BOTH(count<2>, seed);
}
#endif
