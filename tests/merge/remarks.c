// Remarks name the source line of each function that was merged or refused, even without -g.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -Rpass=tailor %s -o program > passed 2>&1
// RUN: %tailor-cc -Oz -Rpass-missed=tailor %s -o program > missed 2>&1
// RUN: FileCheck %s --check-prefix=PASSED --implicit-check-not=variadic < passed
// RUN: FileCheck %s --check-prefix=MISSED --implicit-check-not=near_ < missed
// RUN: %tailor-cc -Oz %s %{run} && %{expect}
//
// EXPECT: merged near_a near_b
#include "mix.h"

#define MEMBER(name, k, ...)                                                                       \
    NOINLINE u64 name(__VA_ARGS__)                                                                 \
    {                                                                                              \
        STIR(h);                                                                                   \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

// PASSED-DAG: remarks.c:[[@LINE+1]]:{{.*}}merged
MEMBER(near_a, 3, u64 h)
// PASSED-DAG: remarks.c:[[@LINE+1]]:{{.*}}merged
MEMBER(near_b, 5, u64 h)
// MISSED: remarks.c:[[@LINE+1]]:{{.*}}variadic arguments
MEMBER(variadic, 7, u64 h, ...)

int main(void)
{
    SHOW(near_a(near_b(OPAQUE(&variadic)(seed, 1))));
}
