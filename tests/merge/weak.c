// Another file may replace a weak definition, so calls to it stay calls to it.
//
// RUN: %{fresh} && %clang -DOVERRIDE -c %s -o strong.o && %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect}
// RUN: %clang in.bc strong.o %{record} && %clang -O2 merged.ll strong.o %{compare}
// RUN: %clang in.bc %{record} && %clang -O2 merged.ll %{compare}
//
// EXPECT: shared weak_twin firm_twin weak_near firm_near
// EXPECT: member weak_twin weak_near thunk=true calls_rewritten=0
// EXPECT: member firm_near calls_rewritten=1
#include "member.h"

#ifdef OVERRIDE
u64 weak_twin(u64 h)
{
    return h + 1;
}
u64 weak_near(u64 h)
{
    return h + 2;
}
#else
#pragma weak weak_twin
#pragma weak weak_near
MEMBER(weak_twin, 3)
MEMBER(firm_twin, 3)
MEMBER(weak_near, 5)
MEMBER(firm_near, 7)

int main(void)
{
    SHOW_BOTH(weak_twin, seed);
    SHOW_BOTH(firm_twin, seed);
    SHOW_BOTH(weak_near, seed);
    SHOW_BOTH(firm_near, seed);
}
#endif
