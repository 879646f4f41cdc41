// Programs rely on the tail calls that clang makes into jumps, even without musttail. A cycle of
// them, a million deep, still runs in constant stack.
//
// RUN: %{fresh} && %clang -Oz %s %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s %{run} && %{expect}
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && %clang -Oz merged.ll %{compare}
//
// EXPECT: shared direct_a direct_b
// EXPECT: shared table_a table_b
// EXPECT: refused tail-recursion direct_c full_a full_b
#include "mix.h"

enum {
    DEPTH = 1000000
};

static volatile uintptr_t deepest;

/* A frame's address, whatever the stack limit is. */
NOINLINE void probe(void)
{
    deepest = (uintptr_t)__builtin_frame_address(0);
}

#define STATE(name, k, next, ...)                                                                  \
    NOINLINE u64 name(u64 h, u64 left, ##__VA_ARGS__)                                              \
    {                                                                                              \
        if (!left) {                                                                               \
            probe();                                                                               \
            return h;                                                                              \
        }                                                                                          \
        STIR(h);                                                                                   \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return next;                                                                               \
    }

u64 direct_b(u64, u64), direct_c(u64, u64);
STATE(direct_a, 3, direct_b(h, left - 1))
STATE(direct_b, 5, direct_c(h, left - 1))
STATE(direct_c, left, direct_a(h, left - 1))

static u64 (*volatile table[2])(u64, u64);
STATE(table_a, 7, table[h >> 9 & 1](h, left - 1))
STATE(table_b, 9, table[h >> 9 & 1](h, left - 1))

/* These use every argument register of x86-64, so one more argument would go on the stack. */
static u64 (*volatile full[2])(u64, u64, u64, u64, u64, u64);
STATE(full_a, 11, full[h >> 9 & 1](h + a, left - 1, b, c, d, h), u64 a, u64 b, u64 c, u64 d)
STATE(full_b, 13, full[h >> 9 & 1](h + a, left - 1, b, c, d, h), u64 a, u64 b, u64 c, u64 d)

#define SHOW_SHALLOW(call)                                                                         \
    do {                                                                                           \
        SHOW(call);                                                                                \
        CHECK(top - deepest < 4096);                                                               \
    } while (0)

int main(void)
{
    probe();
    uintptr_t top = deepest + 1024;
    table[0] = table_a, table[1] = table_b;
    full[0] = full_a, full[1] = full_b;
    SHOW_SHALLOW(direct_a(seed, OPAQUE(DEPTH)));
    SHOW_SHALLOW(direct_b(seed, OPAQUE(DEPTH)));
    SHOW_SHALLOW(direct_c(seed, OPAQUE(DEPTH)));
    SHOW_SHALLOW(table_a(seed, DEPTH));
    SHOW_SHALLOW(full_a(seed, DEPTH, 1, 2, 3, 4));
}
