/* Two functions that differ only in their constants, as generated code often does. */
#include "checksum.h"

#define DEFINE_CHECKSUM(name, seed, factor)                                                        \
    __attribute__((noinline)) unsigned name(const char *text, unsigned rounds)                     \
    {                                                                                              \
        unsigned sum = (seed);                                                                     \
        for (unsigned round = 1; round <= rounds; round++) {                                       \
            for (const char *next = text; *next; next++) {                                         \
                sum = (sum ^ (unsigned char)*next) * (factor);                                     \
                sum += (sum >> (round & 15)) + sum / round;                                        \
                sum ^= (sum << 7) % (round + 250);                                                 \
            }                                                                                      \
            sum = (sum << 5 | sum >> 27) - round * round;                                          \
        }                                                                                          \
        return sum ^ (sum >> 16);                                                                  \
    }

DEFINE_CHECKSUM(checksum_fast, 5381, 1001)
DEFINE_CHECKSUM(checksum_wide, 7919, 2003)
