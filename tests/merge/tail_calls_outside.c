// A cycle of tail calls may pass through code that was compiled apart. It still runs in constant
// stack.
//
// RUN: %{fresh} && %clang -O2 -DOUTSIDE -c %s -o outside.o && %clang -Oz %s outside.o %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s outside.o %{run} && %{expect}
//
// EXPECT: apart state counts
#include "mix.h"

u64 hop(u64 h, u64 left), state(u64 h, u64 left), counts(u64 h, u64 left);

#ifdef OUTSIDE
static volatile uintptr_t deepest;

static NOINLINE void probe(void)
{
    deepest = (uintptr_t)__builtin_frame_address(0);
}

u64 hop(u64 h, u64 left)
{
    if (left)
        return state(h, left - 1);
    probe();
    return h;
}

int main(void)
{
    probe();
    uintptr_t top = deepest + 1024;
    SHOW(counts(seed, 1));
    SHOW(state(seed, 10000));
    CHECK(top - deepest < 4096);
}
#else
u64 state(u64 h, u64 left)
{
    STIR(h);
    return hop(h + 7, left);
}

u64 counts(u64 h, u64 left)
{
    STIR(h);
    return hop(h + 5, left) + 1;
}
#endif
