/* Has something for every step. */
#include <stdio.h>
#include <stdlib.h>

#define APART __attribute__((noinline))

static volatile unsigned sink;

#define MIX(name, seed)                                                                            \
    APART unsigned name(unsigned x)                                                                \
    {                                                                                              \
        for (unsigned i = 0; i < (x & 7); i++)                                                     \
            sink = x = (x ^ seed) * 31 + (x >> 3) + sink;                                          \
        return x + seed;                                                                           \
    }
MIX(mix_a, 1001)
MIX(mix_b, 2002)

#define SHOW(name, word)                                                                           \
    APART void name(long x, const char *tail)                                                      \
    {                                                                                              \
        printf("%s %ld %s\n", word, x * x + 7, tail);                                              \
        printf("%ld\n", x / 3);                                                                    \
    }
SHOW(show_a, "first")
SHOW(show_b, "second")

#define TWIN(name)                                                                                 \
    static float name(float x)                                                                     \
    {                                                                                              \
        while (x > 1)                                                                              \
            x = x / 3 - (float)(sink++ & 1) / 8;                                                   \
        printf("%.2f %u\n", x, sink & 15);                                                         \
        return x * 5 + 2;                                                                          \
    }
TWIN(twin_a)
TWIN(twin_b)

#define SAME(name)                                                                                 \
    APART double name(double x, double y)                                                          \
    {                                                                                              \
        return x * y + x / (y + 3) - (double)(sink & 3);                                           \
    }
SAME(same_a)
SAME(same_b)

APART void sides(int which, unsigned x, unsigned y, unsigned z)
{
    if (which) {
        printf("%u %u %u\n", x * 7 + y, z, x ^ z);
        sink += x * 11;
        printf("%u %u\n", y / 3, sink);
    } else {
        printf("%u, %u, %u\n", y * 7 + x, z, y ^ z);
        sink += y * 11;
        printf("%u, %u\n", x / 3, sink);
    }
}

APART unsigned digits(unsigned long value, unsigned base)
{
    unsigned sum = 0;
    for (; value; value /= base)
        sum += value % base;
    return sum;
}

static unsigned pick(int mode, unsigned x)
{
    switch (mode) {
    case 0:
        return x + 1;
    case 1:
        return x ^ 5;
    case 2:
        return x - 9;
    case 3:
        return x * 2;
    case 4:
        return ~x;
    default:
        printf("%d is no mode for %u\n", mode, x * x);
        return (unsigned)printf("%u %u\n", x / 7, sink);
    }
}

APART unsigned picks(unsigned x)
{
    return pick(0, x) * pick(1, x) * pick(2, x) * pick(3, x) * pick(4, x);
}

APART void rare(int count)
{
    printf("%d arguments\n", count);
}

unsigned (*volatile hook)(unsigned) = mix_a;

int main(int count, char **arguments)
{
    unsigned n = (unsigned)count;
    unsigned base = (unsigned)atoi(arguments[1]);
    unsigned total = 0;
    for (unsigned long i = 0; i < 20000; i++)
        total += digits(i * 7919, base);
    printf("%u %u\n", total, hook(n + 3));
    printf("%u\n", mix_a(n) + mix_b(base) + picks(base));
    show_a(total, arguments[1]);
    show_b(base, arguments[1] + 1);
    printf("%.2f\n", twin_a((float)base * 9));
    printf("%.2f\n", twin_b((float)n * 50));
    printf("%.2f %.2f\n", same_a(n, base), same_b(base, total));
    sides(base > 5, n, base, total);
    sides(n > 5, total, n, base);
    if (count > 2)
        rare(count);
    return 0;
}
