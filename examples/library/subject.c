/* A program to work on: its hashes are alike, and it always divides by the same number. */
#include <stdint.h>
#include <stdio.h>

#define DEFINE_HASH(name, first, second)                                                           \
    __attribute__((noinline)) static uint32_t name(const char *text)                               \
    {                                                                                              \
        uint32_t hash = (first);                                                                   \
        for (; *text; text++) {                                                                    \
            hash = (hash ^ (uint8_t)*text) * 0x01000193;                                           \
            hash = (hash ^ hash >> 15) * 0x85EBCA6B;                                               \
            hash = (hash ^ hash >> 13) * 0xC2B2AE35;                                               \
        }                                                                                          \
        return (hash ^ hash >> 16) + (second);                                                     \
    }

DEFINE_HASH(hash_user, 0x811C9DC5, 17)
DEFINE_HASH(hash_group, 0x9E3779B9, 29)
DEFINE_HASH(hash_host, 0x27D4EB2F, 43)

static volatile uint32_t radix = 16;
static const char *volatile name = "tailor";

__attribute__((noinline)) static uint32_t sum_digits(uint32_t limit, uint32_t base)
{
    uint32_t sum = 0;
    for (uint32_t number = 0; number < limit; number++)
        for (uint32_t rest = number; rest; rest /= base)
            sum += rest % base;
    return sum;
}

int main(void)
{
    uint32_t sum = 0;
    for (uint32_t limit = 0; limit < 500; limit++)
        sum += sum_digits(limit, radix);
    printf("%u %u %u %u\n", hash_user(name), hash_group(name), hash_host(name), sum);
    return 0;
}
