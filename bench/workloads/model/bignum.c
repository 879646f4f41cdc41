/* Reads a file as long numbers, squares each several times by Montgomery's method, and prints
 * the digits of the result. */
#include "driver.h"

#include <stdint.h>

enum {
    MAX_LIMBS = 64
};

typedef struct {
    int limbs;
    uint32_t value[MAX_LIMBS]; /* Its lowest limb is all ones, so -1/value is 1 in that limb. */
} Modulus;

static uint32_t add_product(uint32_t *sum, const uint32_t *a, uint32_t factor, int limbs)
{
    uint64_t carry = 0;
    for (int i = 0; i < limbs; i++) {
        carry += sum[i] + (uint64_t)a[i] * factor;
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

static int is_below(const uint32_t *a, const uint32_t *b, int limbs)
{
    while (limbs-- > 0)
        if (a[limbs] != b[limbs])
            return a[limbs] < b[limbs];
    return 0;
}

static void subtract(uint32_t *a, const uint32_t *b, int limbs)
{
    for (int i = 0, borrow = 0; i < limbs; i++) {
        int64_t rest = (int64_t)a[i] - b[i] - borrow;
        a[i] = (uint32_t)rest;
        borrow = rest < 0;
    }
}

static void square(const Modulus *modulus, uint32_t *number)
{
    uint32_t wide[2 * MAX_LIMBS];
    int limbs = modulus->limbs;
    for (int i = 0; i < limbs; i++)
        wide[i] = 0;
    for (int i = 0; i < limbs; i++)
        wide[limbs + i] = add_product(wide + i, number, number[i], limbs);
    uint64_t carry = 0;
    for (int i = 0; i < limbs; i++) {
        carry += add_product(wide + i, modulus->value, wide[i], limbs);
        carry += wide[limbs + i];
        wide[limbs + i] = (uint32_t)carry;
        carry >>= 32;
    }
    for (int i = 0; i < limbs; i++)
        number[i] = wide[limbs + i];
    if (carry || !is_below(number, modulus->value, limbs))
        subtract(number, modulus->value, limbs);
}

static uint32_t divide(uint32_t *number, int limbs, uint32_t divisor)
{
    uint64_t rest = 0;
    while (limbs-- > 0) {
        rest = rest << 32 | number[limbs];
        number[limbs] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    return (uint32_t)rest;
}

static void spell(uint32_t value, uint32_t base, char *digits, int count)
{
    for (int i = 0; i < count; i++, value /= base)
        digits[i] = (char)('0' + value % base);
}

int main(int argc, char **argv)
{
    require(argc == 6, "usage: bignum LIMBS SQUARINGS BASE DIGITS FILE");
    Modulus modulus = {positive_number(argv[1]), {UINT32_MAX}};
    int squarings = positive_number(argv[2]), digits = positive_number(argv[4]);
    uint32_t base = positive_number(argv[3]), group = 1, number[MAX_LIMBS];
    require(modulus.limbs <= MAX_LIMBS && base <= 64 && digits <= 5, "the numbers are too long");
    for (int i = 1; i < modulus.limbs; i++)
        modulus.value[i] = 0xe0000000u | i * 2654435761u;
    for (int i = 0; i < digits; i++)
        group *= base;
    FILE *input = open_input(argv[5]);

    while (fread(number, modulus.limbs * sizeof *number, 1, input)) {
        char text[5 * MAX_LIMBS];
        for (int i = 0; i < squarings; i++)
            square(&modulus, number);
        for (int i = 0; i < modulus.limbs; i++)
            spell(divide(number, modulus.limbs, group), base, text + i * digits, digits);
        write_output(text, (size_t)modulus.limbs * digits);
    }
    return 0;
}
