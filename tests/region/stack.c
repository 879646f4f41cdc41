// A region's function keeps to the limit on added stack, so a large temporary stays where it is.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -c %s
// RUN: %tailor-cc stack.o -ftailor-report=report.json -o program && %{expect} && ./program 128
// RUN: %tailor-cc stack.o -ftailor-max-frame-growth=0 -ftailor-report=report.json -o program
// RUN: %{expect} NONE && ./program 0
//
// The measurement does notice growth.
// RUN: %tailor-cc stack.o -ftailor-max-frame-growth=unlimited -ftailor-force -o program
// RUN: not ./program 128
//
// EXPECT: rewritten region repeats places>=4
// NONE: spared region repeats
#include "mix.h"

#define KEPT NOINLINE __attribute__((annotate("tailor_exclude")))

enum {
    BUFFER_BYTES = 1000,
};

static uintptr_t deepest;

static KEPT void probe(char *buffer, u64 h)
{
    snprintf(buffer, BUFFER_BYTES, "%llx", h);
    deepest = (uintptr_t)__builtin_frame_address(0);
}

#define USE_BUFFER(k)                                                                              \
    do {                                                                                           \
        char buffer[BUFFER_BYTES];                                                                 \
        u64 h = seed + (k);                                                                        \
        STIR(h);                                                                                   \
        probe(buffer, h);                                                                          \
        seed += buffer[1];                                                                         \
    } while (0)

// The first buffer keeps the frame large, whatever becomes of the others.
#define REPEATS                                                                                    \
    {                                                                                              \
        char first[BUFFER_BYTES];                                                                  \
        probe(first, 0);                                                                           \
    }                                                                                              \
    USE_BUFFER(1);                                                                                 \
    USE_BUFFER(2);                                                                                 \
    USE_BUFFER(3);                                                                                 \
    USE_BUFFER(4);                                                                                 \
    USE_BUFFER(5)

NOINLINE void repeats(void)
{
    REPEATS;
}

KEPT void original(void)
{
    REPEATS;
}

KEPT int main(int argc, char **argv)
{
    original();
    uintptr_t before = deepest;
    repeats();
    // A frame pointer may take a word and its padding.
    return argc > 1 && deepest + strtoul(argv[1], NULL, 10) + 16 < before;
}
