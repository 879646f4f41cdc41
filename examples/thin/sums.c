/* Much like the function in the other file, which ThinLTO alone would never compare it with. */
#include "digest.h"

uint32_t digest_sum(const uint8_t *bytes, size_t size, uint32_t modulus)
{
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low * 31 + bytes[i]) % modulus;
        high = (high + (low << 7)) % modulus;
        if (bytes[i] == '\n')
            high = (high * high + low) % modulus;
        else if (bytes[i] > 'm')
            low = (low + high / 3 + (uint32_t)i) % modulus;
    }
    high ^= high >> 15;
    high *= 0x2c1b3c6dU;
    high ^= high >> 12;
    high *= 0x297a2d39U;
    return high ^ low;
}
