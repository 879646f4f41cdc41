// Members that differ in a callee may call it through a pointer. Under control-flow integrity that
// call would have no check, so they branch instead.
//
// DEFINE: %{flags} =
// DEFINE: %{build} = %tailor-cc -Oz -flto %s %{flags} -ftailor-no-regions %{run} && %{expect}
// RUN: %{fresh} && %clang %s %{record} && %{build} PLAIN
// REDEFINE: %{flags} = -fsanitize=cfi-icall -fvisibility=hidden
// RUN: %{build} CHECKED
// REDEFINE: %{flags} = -fsanitize=kcfi
// RUN: %{build} CHECKED
// PLAIN: merged first second kind=constants
// CHECKED: merged first second kind=aligned
#include "mix.h"

#define CALLER(name, callee)                                                                       \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        h += (u64)callee((int)(h & 15) + 'a');                                                     \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

NOINLINE int print(int x)
{
    return printf("%d\n", x);
}

NOINLINE int divide(int x)
{
    return (int)seed / x;
}

CALLER(first, print)
CALLER(second, divide)

int main(void)
{
    SHOW(first(seed));
    SHOW(second(seed));
}
