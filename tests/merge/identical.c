// Identical functions keep the first one's body. A thunk stays only for an address that is taken.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %clang -Oz -c -emit-llvm %s -o whole.bc
// RUN: opt -passes=internalize -internalize-public-api-list=main whole.bc -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && %clang merged.ll %{compare}
// RUN: llvm-nm program | FileCheck %s --implicit-check-not=called_
//
// EXPECT: merged kept called_once called_twice pointed_to kind=identical merged=kept
// EXPECT: member called_once thunk=false calls_rewritten=1
// EXPECT: member called_twice thunk=false calls_rewritten=2
// EXPECT: report merges=1 functions_merged=4
// CHECK: pointed_to
#include "mix.h"

#define TWIN(name)                                                                                 \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
TWIN(kept)
TWIN(called_once)
TWIN(called_twice)
TWIN(pointed_to)

int main(void)
{
    CHECK(OPAQUE(&kept) != OPAQUE(&pointed_to));
    SHOW_BOTH(kept, seed);
    SHOW(called_once(seed + 1));
    SHOW(called_twice(called_twice(seed)));
    SHOW_BOTH(pointed_to, seed + 2);
}
