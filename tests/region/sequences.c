// An expanded macro becomes one function, whatever surrounds it: with constants and fields that
// differ, results, several ways out, and loops.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -c %s && %tailor-cc sequences.o %{run} && %{expect}
// RUN: %tailor-cc sequences.o -ftailor-no-regions -o larger
// RUN: %python %{inputs}/smaller.py program larger 500
//
// EXPECT: rewritten region across_a across_b across_c places>=3
// EXPECT: rewritten region within places=6
// EXPECT: rewritten region leaves places>=5
// EXPECT: rewritten region loops places>=4
//
// At -O2 the code is compiled for speed, and stays as it is.
// RUN: %tailor-cc -O2 %s %{run} && %{expect} FAST
// FAST: spared region *
#include "mix.h"

typedef struct {
    u64 low, high;
} Range;

typedef struct {
    Range ranges[8];
} Table;

static NOINLINE void touch(u64 h)
{
    printf("%llx\n", h);
}

#define SCRAMBLE(h, k)                                                                             \
    STIR(h);                                                                                       \
    touch(h + (k));                                                                                \
    STIR(h)

// With variable arguments, which `used` preserves, these cannot be merged whole.
#define WHOLE NOINLINE __attribute__((used))

WHOLE u64 across_a(u64 h, ...)
{
    SCRAMBLE(h, 3);
    return h;
}

WHOLE double across_b(const char *text, double scale, ...)
{
    u64 h = strtoull(text, NULL, 10);
    for (const char *at = text; *at; at++)
        scale = scale * 1.5 + printf("%c %f %s\n", *at, scale, text);
    SCRAMBLE(h, 500);
    return scale / (double)(h & 0xff);
}

NOINLINE void across_c(Table *table, int count)
{
    while (count-- > 0) {
        switch (count % 3) {
        case 0:
            puts("none");
            break;
        case 1:
            fputs("one\n", stdout);
            table->ranges[count].low /= seed;
            break;
        default:
            SCRAMBLE(table->ranges[count].high, 70000);
        }
    }
}

#define WIDEN(range, label)                                                                        \
    printf("%s: %llx to %llx\n", label, (range).low, (range).high);                                \
    (range).low = (range).low * 3 + ((range).high >> 5);                                           \
    (range).high = ((range).high ^ (range).low) * 0x12345;                                         \
    fflush(stdout)

NOINLINE void within(Table *table)
{
    WIDEN(table->ranges[0], "a");
    WIDEN(table->ranges[5], "b");
    WIDEN(table->ranges[2], "c");
    WIDEN(table->ranges[2], "d");
    WIDEN(table->ranges[7], "e");
    WIDEN(table->ranges[1], "f");
}

#define EXPECT_LETTER(letter)                                                                      \
    if (printf("at %s, looking for %c\n", *text, letter) < 0 || **text != (letter))                \
        goto mismatch;                                                                             \
    if (!*++*text || fprintf(stdout, "then %s\n", *text) < 0)                                      \
    goto exhausted

NOINLINE int leaves(const char **text)
{
    EXPECT_LETTER('t');
    EXPECT_LETTER('a');
    EXPECT_LETTER('i');
    EXPECT_LETTER('l');
    EXPECT_LETTER('o');
    EXPECT_LETTER('r');
    return puts("more");
mismatch:
    return putchar('?');
exhausted:
    return fputs("end", stdout);
}

#define DIGITS(h, base)                                                                            \
    for (u64 rest = (h); rest; rest /= seed % 7 + (base))                                          \
        printf("%llu/%llx ", rest % 10, rest * rest >> 9);                                         \
    putchar('\n')

NOINLINE void loops(u64 a, u64 b, u64 c)
{
    DIGITS(a, 2);
    DIGITS(b, 3);
    DIGITS(c, 5);
    DIGITS(0 * a + seed, 9);
    DIGITS(a ^ c, 11);
}

int main(void)
{
    static Table table = {{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}, {11, 12}, {13, 14}, {15, 16}}};
    static const char *words[] = {"", "t", "tail", "taxi", "tailor", "tailors"};
    SHOW(across_a(seed));
    SHOW(across_b(OPAQUE(&"421"[0]), (double)seed) * 1000);
    across_c(OPAQUE(&table), OPAQUE(8));
    within(OPAQUE(&table));
    for (int i = 0; i < OPAQUE(6); i++)
        SHOW(leaves(&words[i]) >= 0 && *words[i]);
    loops(seed, OPAQUE(0), ~seed);
}
