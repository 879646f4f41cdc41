#include "member.h"

MEMBER(seldom_a, 3)
MEMBER(seldom_b, 5)
MEMBER(often_a, 7)
MEMBER(often_b, 9)

#define TEN_TIMES(code) code code code code code code code code code code

NOINLINE static void ballast(void)
{
#ifndef SMALL
    TEN_TIMES(TEN_TIMES(TEN_TIMES(TEN_TIMES((void)seed; (void)seed;))))
#endif
}

int main(void)
{
    u64 h = seed;
    ballast();
    for (u64 i = 0; i < seed % 8; i++) {
        h = seldom_a(seldom_b(h));
#pragma nounroll
        for (unsigned j = 0; j < 100000; j++)
            h = often_a(often_b(h));
    }
    SHOW(h);
}
