/* What the rules of grammar.py need besides random_program.h. */
#include "random_program.h"

typedef __int128 i128;
typedef long double Long;
typedef u32 Vector __attribute__((vector_size(16)));
typedef Vector Aligned __attribute__((may_alias));
typedef Vector Unaligned __attribute__((may_alias, aligned(4)));

CONVERT(i128, (i128)(i64)x * 77, (u64)(x >> 9))
CONVERT(Long, (Long)(i32)x, (u64)(i64)x)
CONVERT(Vector, BRACED((u32)x, 1, (u32)(x >> 7), 3), x[0] + x[1] + (u64)x[2] * x[3])

/* The helpers are inline so that a program compiles only those that it uses. */
#define RARE HELPER inline

STATE u32 lanes[12] __attribute__((aligned(16)));
#define OFFSET_Aligned 4
#define OFFSET_Unaligned 5

/* Fast-math code gets small whole numbers, on which it is exact. Strict code also gets NaNs. */
#define MATH_fast _Pragma("float_control(precise, off)")
#define MATH_strict
RARE double real_fast(u64 x)
{
    return (double)(twist(x) & 3);
}
RARE double real_strict(u64 x)
{
    return twist(x) & 4 ? __builtin_nan("") : (double)(trace & 3);
}

/* Signed code gets operands that cannot overflow. Unsigned code wraps. */
RARE i32 word_i32(u64 x)
{
    return (i16)twist(x);
}
RARE u32 word_u32(u64 x)
{
    return (u32)twist(x);
}

/* Tells 0.0 from -0.0, but not one NaN from another, which no compiler promises. */
RARE void note_real(double x)
{
    u64 bits;
    __builtin_memcpy(&bits, &x, sizeof bits);
    note(x == x ? bits : 1);
}

/* Small enough to be worth inlining, too large for LLVM to do it at -Oz; the first two are twins.
 */
#define BLEND(name, factor)                                                                        \
    static u64 name(u64 x, u64 y)                                                                  \
    {                                                                                              \
        return y & 1 ? (x ^ x >> 9) * factor + y : (x + (y >> 3)) / (y | factor);                  \
    }
BLEND(blend, 77)
BLEND(mingle, 77)
BLEND(whisk, 79)

typedef u64 (*Step)(u64);
typedef void (*Address)(void);
#define SAME_ADDRESS(a, b) (OPAQUE((Address)(&a)) == (Address)(&b))

#ifdef __cplusplus
template <class Error> NOINLINE u64 risk(u64 x)
{
    if (turn(x) % 4)
        return trace;
    Error error;
    error.code = x;
    throw error;
}

struct Padding {
    u64 pad = 7;
    virtual u64 peek()
    {
        return pad;
    }
};
struct Base {
    virtual u64 run(u64 x) = 0;
    virtual ~Base()
    {
    }
};
#endif

#ifdef TRAINED
/* What a profile sees. Each group of SETTING_COUNT arguments of the program gives one of these. */
typedef struct {
    u64 wide;
    u32 count;
    i8 narrow;
    double real;
    float single;
    Step step;
} Settings;
enum {
    SETTING_COUNT = 6
};
static Settings settings;

#define SETTING_PARAMETERS                                                                         \
    u64 wide, u32 count, i8 narrow, double real, float single, Step step, Settings *s
#define SETTING_ARGUMENTS wide, count, narrow, real, single, step, s

static u64 halve(u64 x)
{
    return x >> 1;
}
static u64 invert(u64 x)
{
    return ~x;
}
static u64 unsettle(u64 x)
{
    settings.count ^= 1;
    return x + 1;
}

RARE void read_settings(char **words)
{
    static const Step steps[] = {halve, invert, tumble, unsettle};
    settings.wide = strtoull(words[0], NULL, 0);
    settings.count = (u32)strtoull(words[1], NULL, 0);
    settings.narrow = (i8)strtoull(words[2], NULL, 0);
    settings.real = strtod(words[3], NULL);
    settings.single = strtof(words[4], NULL);
    settings.step = steps[strtoull(words[5], NULL, 0)];
}

/* Excluded, or a guard on its loop would be the only one. */
#define EXERCISE_EACH_INPUT(name)                                                                  \
    __attribute__((annotate("tailor_exclude"))) int main(int argc, char **argv)                    \
    {                                                                                              \
        for (int at = 1; at + SETTING_COUNT <= argc; at += SETTING_COUNT) {                        \
            read_settings(argv + at);                                                              \
            Settings copy = settings, *s = trace & 16 ? &settings : &copy;                         \
            const u64 wide = s->wide;                                                              \
            const u32 count = s->count;                                                            \
            const i8 narrow = s->narrow;                                                           \
            const double real = s->real;                                                           \
            const float single = s->single;                                                        \
            const Step step = s->step;                                                             \
            EXERCISE(name);                                                                        \
        }                                                                                          \
        return trace & 63;                                                                         \
    }
#endif
