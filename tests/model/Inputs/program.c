// One candidate of each sort that the policies treat differently.
#include "mix.h"

NOINLINE static u64 divided(u64 h, unsigned base)
{
    return h / base + h % base * 77 + (h >> 7) / base + (h >> 13) / base;
}

NOINLINE u64 bounded(u64 h, unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++)
        h = h * 31 + (h >> 17);
    return h;
}

NOINLINE u64 seldom_bounded(u64 h, unsigned rounds)
{
    for (unsigned i = 0; i < rounds; i++)
        h = h * 29 + (h >> 19);
    return h;
}

NOINLINE u64 marginal(u64 h, unsigned base)
{
    return h / base + (h >> 5) % base;
}

int main(int argc, char **argv)
{
    (void)argv;
    static volatile unsigned base, rounds, many;
    base = 9 + argc, rounds = 3 + argc, many = 999 + argc;
    u64 h = seed;
    for (unsigned i = 0; i < 4000; i++) {
#ifdef EDITED
        h ^= h >> 3;
#endif
        h = h * 6364136223846793005u + divided(h, base);
        h += bounded(h, rounds);
        if (i % 100 == 0)
            h += seldom_bounded(h, many);
        if (i % 8 == 0)
            h += marginal(h, base);
    }
    printf("%llx\n", h);
}
