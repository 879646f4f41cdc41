/* Three unrelated families, one for each kind of merge. All of them pay. */
#include "mix.h"

static volatile u64 sink;
static volatile double real = 1.5;

#define TWIN(name)                                                                                 \
    NOINLINE void name(const char *text)                                                           \
    {                                                                                              \
        for (; *text; text++)                                                                      \
            if (*text == ' ')                                                                      \
                putchar('_');                                                                      \
            else                                                                                   \
                printf("%c%d", *text, *text % 7);                                                  \
        puts(text);                                                                                \
    }
TWIN(twin_a)
TWIN(twin_b)

#define SCALE(name, k)                                                                             \
    NOINLINE double name(double x)                                                                 \
    {                                                                                              \
        x = (x + real) / (x - real);                                                               \
        x = (x * k - real) / real;                                                                 \
        x = (x + real) / (x - real);                                                               \
        x = (x - real) / (x + real);                                                               \
        x = (x + real) / (real - x);                                                               \
        return x / real;                                                                           \
    }
SCALE(scale_a, 3)
SCALE(scale_b, 5)
SCALE(scale_c, 7)

#define MIX(name, statement)                                                                       \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        statement;                                                                                 \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
MIX(mix_a, h += sink)
MIX(mix_b, h *= sink | 1)
MIX(mix_c, sink = h)
MIX(mix_d, h /= seed)
MIX(mix_e, if (h & 1) sink = 0)
MIX(mix_f, h = __builtin_bswap64(h))

int main(void)
{
    twin_a(OPAQUE(&*"one twin"));
    twin_b(OPAQUE(&*"the other"));
    printf("%.9g %.9g %.9g\n", scale_a(seed), scale_b(seed), scale_c(seed));
    SHOW(mix_c(seed));
    SHOW(mix_a(seed));
    SHOW(mix_b(seed));
    SHOW(mix_d(seed));
    SHOW(mix_e(seed));
    SHOW(mix_f(seed));
}
