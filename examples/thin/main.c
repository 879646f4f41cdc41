/* Usage: digest [MODULUS] */
#include "digest.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    uint32_t modulus = (uint32_t)strtoul(argc > 1 ? argv[1] : "65521", NULL, 10);
    if (modulus == 0)
        return EXIT_FAILURE;
    static uint8_t bytes[512];
    uint32_t sum = 0;
    uint32_t mix = 0;
    for (size_t round = 0; round < 2000; round++) {
        bytes[round % sizeof bytes] = (uint8_t)(sum + mix);
        sum += digest_sum(bytes, round % sizeof bytes, modulus);
        mix += digest_mix(bytes, round % sizeof bytes, modulus);
    }
    printf("%08x %08x\n", sum + digest_sum(bytes, sum % 64, modulus),
           mix + digest_mix(bytes, mix % 64, modulus));
}
