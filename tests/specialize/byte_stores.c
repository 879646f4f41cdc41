// A loop that stores bytes has invariant fields only if the bytes are known to lie elsewhere.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain 300 3 > usual && ./plain 200 4 > unusual
// RUN: %{training} %s && ./trainer 300 3 | diff usual - && ./trainer 250 3
// RUN: %{final} %s && ./program 300 3 | diff usual - && ./program 200 4 | diff unusual -
// RUN: %{specializations} | FileCheck %s --implicit-check-not='specialized loop'
// CHECK: specialized loop separate: 3@100%;
#include "mix.h"

typedef struct {
    unsigned char channels;
    int width;
} Image;

static unsigned char *volatile kept;

/* Where `out` is the image itself, the first byte stored ends the first pixel early. */
#define PAINT(name, out_expression)                                                                \
    static NOINLINE u64 name(const Image *image, unsigned char *out)                               \
    {                                                                                              \
        u64 h = 0;                                                                                 \
        int width = image->width;                                                                  \
        unsigned char *to = out_expression;                                                        \
        for (int x = 0; x < width; x++)                                                            \
            for (int c = 0; c < image->channels; c++, h = h * 3 + 1)                               \
                to[c & x & 3] = (unsigned char)(h % 2 + 1);                                        \
        return h;                                                                                  \
    }

PAINT(separate, out)
PAINT(passed_twice, out)
PAINT(passed_through_choice, out)
PAINT(kept_before, (out ? out : kept))

int main(int argc, char **argv)
{
    Image start = {(unsigned char)atoi(argv[2]), atoi(argv[1])};
    unsigned char *bytes = calloc(4, 1);
    u64 h = 0;
    for (int round = 0; round < 30; round++) {
        Image first = start, second = start, third = start, fourth = start;
        kept = &fourth.channels;
        h = h * 5 + separate(&first, bytes);
        h = h * 5 + passed_twice(&second, &second.channels);
        h = h * 5 + passed_through_choice(&third, round % argc ? &third.channels : bytes);
        h = h * 5 + kept_before(&fourth, round % argc ? NULL : bytes);
    }
    printf("%llu %d\n", h, bytes[0]);
    free(bytes);
    return 0;
}
