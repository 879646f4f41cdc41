// A merge that was built, measured and rejected leaves no trace, with or without debug information.
//
// RUN: %{fresh} && %clang %s %{record}
// DEFINE: %{unchanged} = %tailor merge in.bc --no-merge -o before.ll && \
// DEFINE:     %{merge} in.bc --max-frame-growth 0 && %{expect} && diff before.ll merged.ll
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc && %{unchanged}
// RUN: %clang -Oz -g -c -emit-llvm %s -o in.bc && %{unchanged}
// EXPECT: refused no-saving tiny_a tiny_b
// EXPECT: refused frame-growth small roomy
// EXPECT: refused frame-growth chatty_a chatty_b bytes_before>0 bytes_after>0
//
// Profit was all that stood in the way.
// RUN: %{merge} in.bc --force && %{expect} FORCED && %clang merged.ll %{compare}
// FORCED: shared tiny_a tiny_b
#include "mix.h"

#define TINY(name, j, k)                                                                           \
    NOINLINE unsigned name(unsigned h)                                                             \
    {                                                                                              \
        return (h * j ^ h >> 3) + k;                                                               \
    }
TINY(tiny_a, 1001, 77)
TINY(tiny_b, 2003, 99)

#define BUFFERED(name, bytes, format)                                                              \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        char text[bytes];                                                                          \
        STIR(h);                                                                                   \
        snprintf(text, sizeof text, format, (unsigned)h);                                          \
        puts(text);                                                                                \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
BUFFERED(small, 16, "%x")
BUFFERED(roomy, 4096, "%u")

// Their frames are equal, so only a trial shows that the identifier would go on the stack.
#define CHATTY(name, format)                                                                       \
    NOINLINE u64 name(u64 h, u64 a, u64 b, u64 c, u64 d, u64 e)                                    \
    {                                                                                              \
        STIR(h);                                                                                   \
        printf(format, (unsigned)(h + a * b + c * d + e));                                         \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
CHATTY(chatty_a, "%x\n")
CHATTY(chatty_b, "%u\n")

int main(void)
{
    SHOW_BOTH(tiny_a, seed);
    SHOW_BOTH(tiny_b, seed);
    SHOW_BOTH(small, seed);
    SHOW_BOTH(roomy, seed);
    SHOW_BOTH(chatty_a, seed, 1, 2, 3, 4, 5);
    SHOW_BOTH(chatty_b, seed, 5, 4, 3, 2, 1);
}
