// What the linker would fold anyway is no saving.
//
// RUN: %{fresh} && %clang %s %{record} && %tailor-cc -Oz -c %s -o in.o
// RUN: %tailor-cc in.o -ftailor-force %{run} && %{expect} FOLDED
// FOLDED: merged twin_a twin_b kind=identical
// FOLDED: report bytes_saved=0
//
// RUN: %tailor-cc in.o -Wl,--icf=none %{run} && %{expect} SAVED
// RUN: %tailor-cc in.o -ftailor-icf=none %{run} && %{expect} SAVED
//
// Safe folding spares functions whose addresses matter.
// RUN: %tailor-cc -Oz -DADDRESSES %s %{run} && %{expect} SAVED
// SAVED: merged twin_a twin_b kind=identical
// SAVED: report bytes_saved>100
//
// RUN: %tailor-cc -Oz -DADDRESSES -Wl,--icf=all %s %{run} && %{expect} NOTHING
// NOTHING: report bytes_saved=0
#include "mix.h"

#define TWIN(name)                                                                                 \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
TWIN(twin_a)
TWIN(twin_b)

int main(void)
{
#ifdef ADDRESSES
    u64 sum = OPAQUE(&twin_a)(seed) + OPAQUE(&twin_b)(seed + 1);
#else
    u64 sum = twin_a(seed) + twin_b(seed + 1);
#endif
    SHOW(sum);
}
