/* A program with a subject for each transformation. A test defines HAZARD(h), a statement on the
 * u64 `h`, and every subject holds it in the code that is transformed.
 *
 * The program runs all subjects. Given a subject's name it runs that one with `armed` set, for
 * hazards that plant a bug. Given any other word it runs all with a divisor that training never saw.
 */
#include "mix.h"

#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

static volatile int armed;
static volatile unsigned divisor = 10;

static NOINLINE u64 turn_left(u64 h)
{
    return h << 5 | h >> 59;
}

static NOINLINE u64 turn_right(u64 h)
{
    return (h >> 9) + (h << 50);
}

#define BODY(step)                                                                                 \
    STIR(h);                                                                                       \
    step;                                                                                          \
    HAZARD(h);                                                                                     \
    STIR(h);                                                                                       \
    return h

NOINLINE u64 identical_a(u64 h)
{
    BODY(h = h * h / (h | 5) + __builtin_bswap64(h));
}

NOINLINE u64 identical_b(u64 h)
{
    BODY(h = h * h / (h | 5) + __builtin_bswap64(h));
}

static u64 twin_a(u64 h)
{
    BODY(h += (u64)snprintf(NULL, 0, "%llu", h));
}

static u64 twin_b(u64 h)
{
    BODY(h += (u64)snprintf(NULL, 0, "%llu", h));
}

NOINLINE u64 twins(u64 h)
{
    return twin_b(twin_a(h));
}

NOINLINE u64 constants_a(u64 h)
{
    BODY(h = turn_left(h + 3));
}

NOINLINE u64 constants_b(u64 h)
{
    BODY(h = turn_right(h + 77));
}

NOINLINE u64 aligned_a(u64 h)
{
    BODY(h = h % 1000003 + ~h * h);
}

NOINLINE u64 aligned_b(u64 h)
{
    BODY(if (h & 8) h -= seed);
}

#define REPEATED(k)                                                                                \
    h = turn_right(h ^ k) * 0x1234567890abcdefu;                                                   \
    HAZARD(h);                                                                                     \
    h = turn_left(h ^ h >> 13) * 0xfedcba0987654321u + turn_right(h + 0x1122334455667788u)

NOINLINE u64 regions(u64 h)
{
    REPEATED(1);
    h += seed;
    REPEATED(2);
    h ^= seed / 3;
    REPEATED(3);
    h *= h | 1;
    REPEATED(4);
    return h;
}

static u64 tallies[2];

#define ARM(k)                                                                                     \
    tallies[k] = tallies[k] * 0x10001 + turn_left(h);                                              \
    HAZARD(h);                                                                                     \
    if (tallies[k] & 4)                                                                            \
    h += turn_right(tallies[k] >> 3)

NOINLINE u64 branches(u64 h)
{
    if (h & 64) {
        ARM(0);
        h += seed;
    } else {
        ARM(1);
        h = turn_left(h / 7);
    }
    return h;
}

static u64 inlined(u64 h)
{
    HAZARD(h);
    return turn_left(turn_right(h) + 1) + turn_left(h) + seed;
}

NOINLINE u64 inliner(u64 h)
{
    return inlined(inlined(h) + 2) + 1;
}

static NOINLINE void popular(u64 *state, u64 h)
{
    HAZARD(h);
    *state = *state * 31 + (u64)snprintf(NULL, 0, "%llx", h);
}

#define FOUR(n) popular(&h, n), popular(&h, n + 3), popular(&h, n * 5), popular(&h, n * 7)

NOINLINE u64 convention(u64 h)
{
    FOUR(1), FOUR(22), FOUR(43), FOUR(64), FOUR(85), FOUR(106);
    return h;
}

static NOINLINE u64 cloned(u64 h, unsigned n)
{
    HAZARD(h);
    return h / n + (h >> 9) % n + h * 0x9e3779b97f4a7c15u;
}

NOINLINE u64 guarded_call(u64 h)
{
    for (int i = 0; i < 300; i++)
        h = cloned(h, divisor);
    return h;
}

static unsigned steps;

static NOINLINE u64 versioned(u64 h, const unsigned *count)
{
    unsigned n = *count;
    for (u64 left = 300 + (h & 7); left; left--) {
        HAZARD(h);
        h += h / n + 0x9e3779b97f4a7c15u;
    }
    return h;
}

NOINLINE u64 guarded_loop(u64 h)
{
    steps = divisor;
    return versioned(h, OPAQUE(&steps));
}

#define SUBJECT(name) {#name, name}

static const struct {
    const char *name;
    u64 (*run)(u64);
} SUBJECTS[] = {
    SUBJECT(identical_a),  SUBJECT(identical_b), SUBJECT(twins),      SUBJECT(constants_a),
    SUBJECT(constants_b),  SUBJECT(aligned_a),   SUBJECT(aligned_b),  SUBJECT(regions),
    SUBJECT(branches),     SUBJECT(inliner),     SUBJECT(convention), SUBJECT(guarded_call),
    SUBJECT(guarded_loop),
};

int run_subjects(const char *choice)
{
    size_t count = sizeof SUBJECTS / sizeof *SUBJECTS;
    for (size_t i = 0; choice && i < count; i++) {
        armed = strcmp(choice, SUBJECTS[i].name) == 0;
        if (armed)
            return printf("survived %llx\n", SUBJECTS[i].run(seed)) < 0;
        divisor = 13;
    }
    for (size_t i = 0; i < count; i++)
        for (u64 round = 0; round < 4; round++)
            printf("%s %llx\n", SUBJECTS[i].name,
                   SUBJECTS[i].run(seed + round * 0x123456789abcd1u));
    return 0;
}

#ifdef __cplusplus
}
#endif

#ifndef OWN_MAIN
int main(int argc, char **argv)
{
    return run_subjects(argc > 1 ? argv[1] : NULL);
}
#endif
