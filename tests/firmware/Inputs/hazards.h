#include "board.h"

typedef uint32_t Step(uint32_t);

uint32_t ram_shapes(uint32_t seed);
uint32_t ram_helped(uint32_t seed);
uint32_t ram_switch(uint32_t seed);
uint32_t ram_twin(uint32_t seed);
uint32_t ram_pragma(uint32_t seed);
uint32_t ram_inlinable(uint32_t seed);
uint32_t ram_table(uint32_t seed);
uint32_t ram_loop(Step *step, uint32_t seed, uint32_t rounds);
uint32_t ram_step(uint32_t seed);
uint32_t ram_cold(uint32_t seed);
uint32_t ram_by_file(uint32_t seed);
uint32_t write_block(const uint32_t *words, uint32_t count);

#define SCRAMBLE(x, a, b)                                                                          \
    for (uint32_t i = 0; i < (x & 7) + 2; i++) {                                                   \
        x = (x ^ x >> 7) * (a) + i;                                                                \
        x = (x ^ x << 9) + (b);                                                                    \
        x = (x ^ x >> 13) * 0x85EBCA6B;                                                            \
        x = (x ^ x >> 16) * 0xC2B2AE35;                                                            \
    }
