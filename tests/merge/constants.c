// Functions of one structure merge as "constants", whatever kind of constant they differ in.
// One other opcode makes it an "aligned" merge.
//
// RUN: %{fresh}
// DEFINE: %{part} =
// DEFINE: %{test} = %clang %{part} %s %{record} && %tailor-cc -Oz %{part} %s %{run} && %{expect}
// REDEFINE: %{part} = -DNUMBERS
// RUN: %{test}
// REDEFINE: %{part} = -DREALS
// RUN: %{test}
// REDEFINE: %{part} = -DGLOBALS
// RUN: %{test}
// REDEFINE: %{part} = -DCALLEES
// RUN: %{test}
// REDEFINE: %{part} = -DFIELDS
// RUN: %{test}
// EXPECT: merged one two three kind=constants constants=arguments|inside|mixed aligner=null
// EXPECT: member one two three thunk=false calls_rewritten=1
// EXPECT: report bytes_saved>100
//
// REDEFINE: %{part} = -DOPCODES
// RUN: %{test} ALIGNED
// ALIGNED: merged one two three kind=aligned aligner=progressive
#include "mix.h"

#define MEMBER(name, statement)                                                                    \
    NOINLINE u64 name(u64 h, u64 *p)                                                               \
    {                                                                                              \
        STIR(h);                                                                                   \
        statement;                                                                                 \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

static volatile u64 red = 1, green = 2, blue = 3;

#if defined NUMBERS
MEMBER(one, h += *p * 0x123456789u)
MEMBER(two, h += *p * 77)
MEMBER(three, h += *p * -5)
#elif defined REALS
static volatile double real = 3;
static u64 bits(double d)
{
    union {
        double d;
        u64 u;
    } both = {d};
    return both.u;
}
MEMBER(one, h += bits(real * 0.0))
MEMBER(two, h += bits(real * -0.0))
MEMBER(three, h += bits(real * 2.5))
#elif defined GLOBALS
MEMBER(one, red += h)
MEMBER(two, green += h)
MEMBER(three, blue += h)
#elif defined CALLEES
NOINLINE void paint_red(u64 h)
{
    red = h;
}
NOINLINE void paint_green(u64 h)
{
    SHOW(h);
}
NOINLINE void paint_blue(u64 h)
{
    while (h /= 7)
        blue += h;
}
MEMBER(one, paint_red(h))
MEMBER(two, paint_green(h))
MEMBER(three, paint_blue(h))
#elif defined FIELDS
MEMBER(one, p[1] += h)
MEMBER(two, p[2] += h)
MEMBER(three, p[5] += h)
#elif defined OPCODES
MEMBER(one, h += *p)
MEMBER(two, h /= *p)
MEMBER(three, h *= *p)
#endif

int main(void)
{
    u64 cells[6] = {seed, 2, 3, 4, 5, 6};
    SHOW(one(seed, OPAQUE(&*cells)));
    SHOW(two(seed, OPAQUE(&*cells)));
    SHOW(three(seed, OPAQUE(&*cells)));
    SHOW(red + 3 * green + 5 * blue + 7 * cells[1] + 11 * cells[2] + 13 * cells[5]);
}
