// A function that needs no thunk gets one all the same where that beats rewriting its many calls.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz %s %{run} && %{expect}
// EXPECT: merged rare popular pointed_to kind=constants
// EXPECT: member rare thunk=false calls_rewritten=1
// EXPECT: member popular thunk=true calls_rewritten=0
// EXPECT: member pointed_to thunk=true
//
// RUN: %tailor-cc -Oz -ftailor-force %s %{run} && %{expect} FORCED
// FORCED: member popular thunk=false calls_rewritten=64
#include "member.h"

MEMBER(rare, 1001)
MEMBER(popular, 2003)
MEMBER(pointed_to, 3007)

#define FOUR(statement)                                                                            \
    statement;                                                                                     \
    statement;                                                                                     \
    statement;                                                                                     \
    statement

int main(void)
{
    u64 h = rare(seed);
    FOUR(FOUR(FOUR(h = popular(h))));
    SHOW(OPAQUE(&pointed_to)(h));
}
