// Must hold: operands that have to be constants stay constants, shuffle masks and asm text are
// compared, and CPU features never move between functions.
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
//
// EXPECT: shared variant_a variant_b variant_c variant_d
// EXPECT: apart low_plain low_bmi low_bmi2
#include "mix.h"

typedef uint32_t lanes __attribute__((vector_size(16)));
struct record {
    char tag;
    u64 a;
    short gap;
    u64 b;
    u64 c;
};

#ifdef __x86_64__
#define ROTATE(h, op, n) __asm__(op " %1, %0" : "+r"(h) : "i"(n) : "cc")
#else
#define ROTATE(h, op, n) (h = op[2] == 'l' ? h << n | h >> (64 - n) : h >> n | h << (64 - n))
#endif

/* Differences: asm text and immediate, prefetch hints, field index, shuffle mask, case value. */
#define VARIANT(name, op, n, rw, level, field, m0, m1, label)             \
    NOINLINE u64 name(struct record *r, lanes *v, u64 h)                  \
    {                                                                     \
        STIR(h);                                                          \
        ROTATE(h, op, n);                                                 \
        __builtin_prefetch(r, rw, level);                                 \
        h += r[h & 1].field;                                              \
        *v = __builtin_shufflevector(*v, *v + (uint32_t)h, m0, m1, 6, 3); \
        switch (h & 15) {                                                 \
        case label:                                                       \
            r->a += h;                                                    \
            break;                                                        \
        case 9:                                                           \
            r->b ^= h;                                                    \
            break;                                                        \
        case 12:                                                          \
            r->c -= h;                                                    \
            break;                                                        \
        }                                                                 \
        STIR(h);                                                          \
        return h;                                                         \
    }
VARIANT(variant_a, "rolq", 5, 0, 0, a, 1, 4, 1)
VARIANT(variant_b, "rolq", 9, 0, 3, b, 1, 4, 2)
VARIANT(variant_c, "rorq", 5, 1, 1, c, 1, 4, 3)
VARIANT(variant_d, "rolq", 5, 0, 0, a, 5, 0, 1) /* differs from variant_a in the mask alone */

/* Three ways to the same number; two compile only with their own feature. */
#define LOW_BITS(name, attr, expr)          \
    attr NOINLINE u64 name(u64 h, u64 mask) \
    {                                       \
        STIR(h);                            \
        h += expr;                          \
        STIR(h);                            \
        return h;                           \
    }
LOW_BITS(low_plain, , (h & mask))
#ifdef __x86_64__
LOW_BITS(low_bmi2, __attribute__((target("bmi2"))), __builtin_ia32_pext_di(h, mask))
LOW_BITS(low_bmi, __attribute__((target("bmi"))), __builtin_ia32_bextr_u64(h, (mask & 20) << 8))
#endif

int main(void)
{
    struct record r[2] = {{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}};
    lanes v = {1, 2, 3, 4};
    volatile u64 mask = 0xfffff;
    u64 sum = seed;
    for (int i = 0; i < 300; i++) {
        sum = variant_a(r, &v, sum);
        sum += v[0];
        sum = variant_b(r, &v, sum);
        sum += v[1];
        sum = variant_c(r, &v, sum);
        sum += v[2];
        sum = variant_d(r, &v, sum);
        sum += v[0];
        u64 low = low_plain(sum, mask);
#ifdef __x86_64__
        if (__builtin_cpu_supports("bmi2"))
            CHECK(low_bmi2(sum, mask) == low);
        if (__builtin_cpu_supports("bmi"))
            CHECK(low_bmi(sum, mask) == low);
#endif
        sum = low;
    }
    return finish(sum, 0x87ca40cddab78f8au);
}
