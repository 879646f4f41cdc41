// A name survives if an alias, llvm.used or a native object needs it, and only then.
//
// RUN: %{fresh} && %clang -DNATIVE -c %s -o native.o && %clang %s native.o %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s native.o %{run} && %{expect}
// RUN: llvm-nm program | FileCheck %s --implicit-check-not="unnamed{{$}}"
//
// EXPECT: shared nickname marked_used for_native unnamed
// EXPECT: member nickname marked_used for_native thunk=true
// EXPECT: member unnamed thunk=false
// CHECK-DAG: for_native{{$}}
// CHECK-DAG: marked_used{{$}}
// CHECK-DAG: nickname{{$}}
#include "member.h"

u64 for_native(u64), nickname(u64);
void native(void);

#ifdef NATIVE
void native(void)
{
    SHOW(for_native(seed));
    SHOW(nickname(seed));
}
#else
__attribute__((used, retain)) static u64 marked_used(u64);

MEMBER(aliased, 3)
MEMBER(marked_used, 5)
MEMBER(for_native, 7)
MEMBER(unnamed, 9)
u64 nickname(u64) __attribute__((alias("aliased")));

int main(void)
{
    CHECK(OPAQUE(&nickname) == OPAQUE(&aliased));
    SHOW(aliased(seed));
    SHOW(marked_used(seed));
    SHOW(unnamed(seed));
    native();
}
#endif
