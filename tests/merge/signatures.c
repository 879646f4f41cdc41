// Members may differ in parameters and results. Going through IR keeps each signature as written.
//
// RUN: %{fresh} && %clang %s %{record} && %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force --max-frame-growth unlimited && %{expect}
// RUN: %clang -O2 merged.ll %{compare}
// RUN: %{merge} in.bc --force --max-group 2 && %{expect} PAIRS && %clang merged.ll %{compare}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-max-frame-growth=unlimited %s %{run} && %{expect}
//
// EXPECT: shared gives_* takes_*
// EXPECT: member gives_* takes_* thunk=true calls_rewritten=1
// PAIRS: every functions=2 kind=aligned|constants
#include "mix.h"

typedef struct {
    u64 low, high;
} Pair;
typedef struct {
    double real;
    int whole;
} Mixed;
typedef struct {
    u64 words[4];
} Wide;
typedef struct {
    u64 words[6];
} Wider;

static volatile u64 sink;
static const char TEXT[] = "abcdefgh";

#define GIVES(type, name, ...)                                                                     \
    NOINLINE type name(u64 h)                                                                      \
    {                                                                                              \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        sink = h;                                                                                  \
        return __VA_ARGS__;                                                                        \
    }
GIVES(void, gives_nothing, )
GIVES(_Bool, gives_flag, h >> 8 & 1)
GIVES(signed char, gives_signed, h | 0x80)
GIVES(unsigned char, gives_unsigned, h | 0x80)
GIVES(int, gives_int, h)
GIVES(u64, gives_word, h + 1)
GIVES(const char *, gives_pointer, TEXT + (h & 7))
GIVES(float, gives_float, (short)h)
GIVES(double, gives_double, (int)h)
GIVES(Pair, gives_pair, (Pair){h, ~h})
GIVES(Mixed, gives_mixed, (Mixed){(int)h, h >> 40})
GIVES(Wide, gives_wide, (Wide){{h, 1, h >> 1, 2}})
GIVES(Wider, gives_wider, (Wider){{h, 1, h >> 1, 2, 3, ~h}})

#define TAKES(name, digest, ...)                                                                   \
    NOINLINE u64 name(__VA_ARGS__)                                                                 \
    {                                                                                              \
        u64 h = digest;                                                                            \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        sink = h;                                                                                  \
        return h;                                                                                  \
    }
TAKES(takes_nothing, seed, void)
TAKES(takes_signed, c, signed char c)
TAKES(takes_unsigned, c, unsigned char c)
TAKES(takes_pointer, *p + n, int n, const char *p)
TAKES(takes_swapped, *p + n, const char *p, int n)
TAKES(takes_reals, (int)(d - f), float f, double d)
TAKES(takes_stack, (a ^ b) + (c ^ d) - (e ^ f) + g * i, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f,
      u64 g, u64 i)

#define BOTH_WAYS(type, function, digest)                                                          \
    do {                                                                                           \
        type r = function(seed);                                                                   \
        SHOW(digest);                                                                              \
        r = OPAQUE(&function)(seed + 1);                                                           \
        SHOW(digest);                                                                              \
    } while (0)

int main(void)
{
    gives_nothing(seed);
    SHOW(sink);
    OPAQUE (&gives_nothing)(seed + 1);
    SHOW(sink);
    SHOW_BOTH(gives_flag, seed);
    SHOW_BOTH(gives_signed, seed);
    SHOW_BOTH(gives_unsigned, seed);
    SHOW_BOTH(gives_int, seed);
    SHOW_BOTH(gives_word, seed);
    BOTH_WAYS(const char *, gives_pointer, *r);
    BOTH_WAYS(float, gives_float, (long)r);
    BOTH_WAYS(double, gives_double, (long)r);
    BOTH_WAYS(Pair, gives_pair, r.low * 3 + r.high);
    BOTH_WAYS(Mixed, gives_mixed, (long)r.real + r.whole);
    BOTH_WAYS(Wide, gives_wide, r.words[0] + r.words[2] + r.words[3]);
    BOTH_WAYS(Wider, gives_wider, r.words[2] + r.words[4] + r.words[5]);
    SHOW_BOTH(takes_nothing);
    SHOW_BOTH(takes_signed, seed | 0x80);
    SHOW_BOTH(takes_unsigned, seed | 0x80);
    SHOW_BOTH(takes_pointer, seed, TEXT + seed % 8);
    SHOW_BOTH(takes_swapped, TEXT + seed % 7, seed);
    SHOW_BOTH(takes_reals, seed, seed * 2.5);
    SHOW_BOTH(takes_stack, seed, 2, 3, 4, 5, 6, 7, seed);
}
