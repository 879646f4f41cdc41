/* What the programs of random_program.py build on. Every effect ends up in `trace`. */
#include "mix.h"

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int8_t i8;
typedef int16_t i16;
typedef int32_t i32;
typedef int64_t i64;
typedef const u32 *pointer;
#ifdef __cplusplus
typedef bool flag;
#else
typedef _Bool flag;
#endif

/* Passed in two registers, in registers of two classes, and in memory. */
typedef struct {
    u64 a, b;
} Pair;
typedef struct {
    double a;
    u32 b;
} Mixed;
typedef struct {
    u64 a, b, c;
} Big;

/* A program of several files gives these another linkage. */
#ifndef STATE
#define STATE static
#endif
STATE u64 trace, first, second;
STATE u32 third, cells[4], fuel;
STATE __thread u64 own;
STATE Big record;

/* Excluded, so that the merges that a test counts are those of generated functions. */
#define HELPER static NOINLINE __attribute__((annotate("tailor_exclude")))
#define INLINE static inline __attribute__((always_inline))

HELPER void note(u64 x)
{
    trace += x;
    STIR(trace);
}
HELPER u64 twist(u64 x)
{
    note(x + 1);
    return trace;
}
HELPER u64 turn(u64 x)
{
    note(x + 2);
    return trace >> 8;
}
HELPER u64 tumble(u64 x)
{
    return x * 0x9e3779b97f4a7c15u >> 9;
}

HELPER void fill(u32 *array, u32 length, u64 x)
{
    for (u32 i = 0; i < length; i++)
        array[i] = (u32)(x >> i);
}

HELPER void drain(const u32 *array, u32 length)
{
    for (u32 i = 0; i < length; i++)
        note(array[i]);
}

#define CONVERT(type, to, from)                                                                    \
    INLINE type to_##type(u64 x)                                                                   \
    {                                                                                              \
        type value = to;                                                                           \
        return value;                                                                              \
    }                                                                                              \
    INLINE u64 from_##type(type x)                                                                 \
    {                                                                                              \
        return from;                                                                               \
    }
#define BRACED(...) {__VA_ARGS__}

CONVERT(u64, x, x)
CONVERT(u32, (u32)x, x)
CONVERT(i32, (i32)x, x)
CONVERT(u16, (u16)x, x)
CONVERT(i16, (i16)x, x)
CONVERT(u8, (u8)x, x)
CONVERT(i8, (i8)x, x)
CONVERT(flag, x >> 3 & 1, x)
CONVERT(double, (i32)x, (i64)(x * 64) + !__builtin_signbit(x))
CONVERT(float, (i16)x, (i64)x)
CONVERT(pointer, x & 4 ? &cells[x & 3] : 0, x ? *x : 9)
CONVERT(Pair, BRACED(x, x >> 5), x.a + x.b * 3)
CONVERT(Mixed, BRACED((double)(u16)x, (u32)(x >> 9)), (u64)x.a + x.b)
CONVERT(Big, BRACED(x, ~x, x >> 11), x.a + x.b * 3 + x.c * 5)
#define to_void(x) note(x)
#define from_void(call) ((call), 0u)

#ifdef __cplusplus
struct Red {
    u64 code;
};
struct Green {
    u64 code;
};
struct Crimson : Red {
};

struct Guard {
    u64 mark;
    ~Guard()
    {
        note(mark);
    }
};

#define RISK(Error)                                                                                \
    HELPER u64 risk##Error(u64 x)                                                                  \
    {                                                                                              \
        if (twist(x) % 4)                                                                          \
            return trace;                                                                          \
        Error error;                                                                               \
        error.code = x;                                                                            \
        throw error;                                                                               \
    }
RISK(Red)
RISK(Green)
RISK(Crimson)

/* Points into itself, so it notices if it is moved or shares its place. */
struct Holder {
    u64 cells[2];
    const u64 *own_cell;
    NOINLINE Holder(u64 x) : cells{x, riskRed(x)}, own_cell(cells)
    {
    }
    NOINLINE ~Holder()
    {
        note(*own_cell + cells[1]);
    }
    NOINLINE u64 mix(const Holder &other) const
    {
        return riskGreen(*own_cell + 3 * *other.own_cell);
    }
};

#define SURVIVE(statement)                                                                         \
    try {                                                                                          \
        statement;                                                                                 \
    } catch (const Red &e) {                                                                       \
        note(e.code);                                                                              \
    } catch (const Green &e) {                                                                     \
        note(~e.code);                                                                             \
    }
#else
#define SURVIVE(statement) statement
#endif

#define EXERCISE(name)                                                                             \
    for (u64 round = 0; round < OPAQUE(24); round++) {                                             \
        u64 x = round % 8 ? twist(seed) : round / 8;                                               \
        fuel = 6;                                                                                  \
        SURVIVE(note(CALL_##name(x)));                                                             \
        note(first + second * 3 + third + own * 5 + from_Big(record));                             \
        drain(cells, 4);                                                                           \
    }                                                                                              \
    printf(#name " %llx\n", trace)
