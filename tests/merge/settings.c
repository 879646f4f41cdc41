// Functions merge only with those of the same section and code generation settings, and the shared
// body inherits both.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang %s %{record} && %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && FileCheck %s < merged.ll
// RUN: %clang -O2 merged.ll %{compare}
//
// EXPECT: merged plain_a plain_b
// EXPECT: merged placed_a placed_b
// EXPECT: merged featured_a featured_b
// EXPECT: refused different-section placed_alone
// EXPECT: refused different-settings featured_alone
// EXPECT: refused optnone unoptimized
// CHECK-DAG: define internal {{.*}} @placed_{{[ab]}}.merged.{{.*}} section "here"
// CHECK-DAG: define internal {{.*}} @featured_{{[ab]}}.merged.{{.*}} [[FEATURED:#[0-9]+]] {
// CHECK: attributes [[FEATURED]] = {{.*}}+sse3
#include "mix.h"

#define MEMBER(name, k, attribute)                                                                 \
    __attribute__((attribute)) NOINLINE u64 name(u64 h)                                            \
    {                                                                                              \
        STIR(h);                                                                                   \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MEMBER(plain_a, 3, )
MEMBER(placed_a, 3, section("here"))
MEMBER(featured_a, 3, target("sse3"))
MEMBER(plain_b, 5, )
MEMBER(placed_b, 5, section("here"))
MEMBER(featured_b, 5, target("sse3"))
MEMBER(placed_alone, 3, section("there"))
MEMBER(featured_alone, 3, target("ssse3"))
MEMBER(unoptimized, 3, optnone)

int main(void)
{
    SHOW(plain_a(plain_b(seed)));
    SHOW(placed_a(placed_b(placed_alone(seed))));
    SHOW(featured_a(featured_b(featured_alone(seed))));
    SHOW(unoptimized(seed));
}
