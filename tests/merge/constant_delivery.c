// Differing constants arrive in the way that takes the fewest bytes.
//
// RUN: %{fresh}
// RUN: %clang -DFEW_CALLS %s %{record}
// RUN: %tailor-cc -Oz -DFEW_CALLS %s %{run} && %{expect} FEW-CALLS
// FEW-CALLS: merged one two three kind=constants constants=arguments
//
// RUN: %clang %s %{record}
// RUN: %tailor-cc -Oz %s %{run} && %{expect} MANY-CONSTANTS
// MANY-CONSTANTS: merged one two three kind=constants constants=inside|mixed
#include "mix.h"

#ifdef FEW_CALLS
#define STEP(k)                                                                                    \
    h += k;                                                                                        \
    STIR(h)
#define MEMBER(name, k)                                                                            \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        STEP(k);                                                                                   \
        return h;                                                                                  \
    }
#define CALLS(name) SHOW(name(seed))
#else
/* More constants than argument registers. Some follow from the member's number and some do not. */
#define STEP(k)                                                                                    \
    h += k;                                                                                        \
    h ^= h >> 9;                                                                                   \
    h *= h | 1;                                                                                    \
    h ^= h >> 21
#define MEMBER(name, k)                                                                            \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STEP(k);                                                                                   \
        STEP(k * k + 1000);                                                                        \
        STEP(k % 7 + 300);                                                                         \
        STEP(k * 8 + 2);                                                                           \
        STEP(90000 / k);                                                                           \
        STEP((k ^ 0x155));                                                                         \
        STEP(k * k * k);                                                                           \
        STEP(k % 13 + 500);                                                                        \
        STEP(k % 17 + 700);                                                                        \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
#define CALLS(name) SHOW(name(name(name(name(seed)))))
#endif
MEMBER(one, 11)
MEMBER(two, 47)
MEMBER(three, 29)

int main(void)
{
    CALLS(one);
    CALLS(two);
    CALLS(three);
}
