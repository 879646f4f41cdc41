// What ran rarely is compiled for size, and nothing that the next input may spend its time in.
//
// RUN: %{fresh} && %clang -O2 %s -o plain && ./plain > usual && ./plain other > unusual
// RUN: %{training} %s && ./trainer | diff usual -
// RUN: %{final} %s -ftailor-no-merge -Wl,--save-temps
// RUN: ./program | diff usual - && ./program other | diff unusual -
// RUN: llvm-dis program.0.5.precodegen.bc -o - | grep -A1 '^; Function Attrs' > functions
// RUN: grep -B1 '@rare(' functions | grep minsize
// RUN: grep -B1 '@main(' functions | grep minsize
// RUN: grep -B1 '@untrained_loop(' functions | grep optsize | not grep minsize
//
// main is cold and has the only call of `kernel`, which must not become a part of it.
// RUN: grep -B1 '@kernel(' functions > kept && not grep size kept
// The generic copy never ran, and stays fast all the same.
// RUN: grep -B1 '@divide.specialized' functions > kept && not grep size kept
// RUN: grep -B1 '@divide(' functions > kept && not grep size kept
// RUN: grep -B1 '@said_to_be_hot(' functions > kept && not grep size kept
//
// RUN: %{final} %s -ftailor-exclude=rare -ftailor-no-merge -Wl,--save-temps
// RUN: llvm-dis program.0.5.precodegen.bc -o - | grep -B1 '^define.*@rare(' > kept
// RUN: not grep size kept
// RUN: %{final} %s -ftailor-no-cold -Wl,--save-temps && ./program other | diff unusual -
// RUN: llvm-dis program.0.5.precodegen.bc -o - | not grep minsize
// RUN: %{final} %s -ftailor-bisect=0 -Wl,--save-temps
// RUN: llvm-dis program.0.5.precodegen.bc -o - | not grep minsize
#include "mix.h"

NOINLINE static u64 divide(u64 h, unsigned base)
{
    return h / base + h % base * 77 + (h >> 7) / base;
}

static u64 kernel(u64 h, unsigned rounds)
{
    static volatile unsigned ten = 10;
    for (unsigned i = 0; i < rounds; i++)
        h = h * 6364136223846793005u + divide(h, ten + (rounds & 1));
    return h;
}

NOINLINE static u64 rare(u64 h)
{
    for (unsigned i = 0; i < 3 + (h & 3); i++)
        STIR(h);
    return h;
}

NOINLINE static u64 untrained_loop(u64 h)
{
    for (unsigned i = 0; i < 3 + (h & 7); i++)
        h = h * 31 + (h >> 17);
    return h;
}

NOINLINE __attribute__((hot)) static u64 said_to_be_hot(u64 h)
{
    return h * 5 + (h >> 3);
}

__attribute__((optnone, noinline)) static u64 unoptimized(u64 h)
{
    return h + 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    SHOW(kernel(seed, 100000 + (argc > 1)));
    SHOW(rare(seed));
    SHOW(said_to_be_hot(seed) + unoptimized(seed));
    if (argc > 1)
        SHOW(untrained_loop(seed));
}
