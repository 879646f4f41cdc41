// -fstack-protector guards arrays of characters only, so slots of one size are not always alike.
// A function keeps its guard when it merges with one that has none.
//
// RUN: %{fresh} && %clang -Oz -fstack-protector -c -emit-llvm %s -o in.bc
// RUN: %clang in.bc %{record}
// RUN: %{merge} in.bc --force && %{expect} && %clang merged.ll %{compare}
//
// EXPECT: shared words text
#include "mix.h"

#include <unistd.h>

void __stack_chk_fail(void)
{
    _exit(write(1, "caught\n", 7) != 7);
}

NOINLINE void fill(volatile void *buffer, int size)
{
    for (int i = 0; i < size; i++)
        ((volatile char *)buffer)[i] = 'x';
}

#define USER(name, declaration)                                                                    \
    NOINLINE u64 name(u64 h, int size)                                                             \
    {                                                                                              \
        declaration;                                                                               \
        fill(buffer, size);                                                                        \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

USER(words, u64 buffer[4])
USER(text, char buffer[32])

int main(void)
{
    words(seed, OPAQUE(32));
    text(seed, OPAQUE(48));
    return 1;
}
