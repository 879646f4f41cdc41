/* Each entry point makes flash inaccessible, and works when clang alone compiles it. */
#include "hazards.h"

#define PLACED __attribute__((section(".ramfunc")))
#define WHILE_BUSY(statements)                                                                     \
    flash_set_busy(1);                                                                             \
    __asm__ volatile("" : "+r"(x));                                                                \
    statements;                                                                                    \
    __asm__ volatile("" : "+r"(x));                                                                \
    flash_set_busy(0);                                                                             \
    return x

/* Merged, these would shift 64 bits by a variable, which is a library call at -Oz. */
#define SHAPE(n)                                                                                   \
    IN_RAM static uint32_t shape_##n(uint32_t x)                                                   \
    {                                                                                              \
        SCRAMBLE(x, 0x01000193, 0x9E3779B9)                                                        \
        return (uint32_t)(((uint64_t)(x * x) << 32 | x) >> (n));                                   \
    }
SHAPE(3)
SHAPE(5)
SHAPE(11)
SHAPE(19)

IN_RAM uint32_t ram_shapes(uint32_t x)
{
    WHILE_BUSY(x = shape_3(x) + shape_5(x) + shape_11(x) + shape_19(x));
}

/* clang inlines its only call. It has a twin in flash, with which it could be folded. */
static inline uint32_t helper(uint32_t x)
{
    SCRAMBLE(x, 0x2545F491, 0x61C88647)
    return x;
}

IN_RAM uint32_t ram_helped(uint32_t x)
{
    WHILE_BUSY(x = helper(x));
}

/* Only another file knows the values, and they would make a lookup table of this. */
extern uint32_t codes[6];

IN_RAM uint32_t ram_switch(uint32_t x)
{
    WHILE_BUSY(switch (x & 7) {
        case 0:
            x = codes[0];
            break;
        case 1:
            x = codes[1];
            break;
        case 2:
            x = codes[2];
            break;
        case 3:
            x = codes[3];
            break;
        case 4:
            x = codes[4];
            break;
        case 5:
            x = codes[5];
            break;
        default:
            x = 1;
    });
}

/* Flash has the same bytes, for the linker to fold. */
IN_RAM static uint32_t twin(uint32_t x)
{
    SCRAMBLE(x, 0x27D4EB2F, 0x165667B1)
    return x;
}

IN_RAM uint32_t ram_twin(uint32_t x)
{
    WHILE_BUSY(x = twin(x));
}

static inline uint32_t pragma_helper(uint32_t x)
{
    SCRAMBLE(x, 0x7FEB352D, 0x846CA68B)
    return x;
}

#pragma clang section text = ".ramfunc.pragma"
__attribute__((noinline)) uint32_t ram_pragma(uint32_t x)
{
    WHILE_BUSY(x = pragma_helper(x));
}
#pragma clang section text = ""

/* Its only caller is in another file, and in flash. */
PLACED uint32_t ram_inlinable(uint32_t x)
{
    WHILE_BUSY(x = x * 5 + 1);
}

/* Nothing writes it, but it must stay in RAM. */
uint32_t table[4] = {11, 222, 3333, 44444};

IN_RAM uint32_t ram_table(uint32_t x)
{
    WHILE_BUSY(x = table[x & 3]);
}

/* Training would record the pointer and the count, and then guard, clone and promote. */
PLACED uint32_t ram_step(uint32_t x)
{
    return x * 33 + 7;
}

IN_RAM uint32_t ram_loop(Step *step, uint32_t x, uint32_t rounds)
{
    WHILE_BUSY(for (uint32_t i = 0; i < rounds; i++) x = step(x) % rounds + x);
}

/* It runs once, and compiled for size it would call the library. */
IN_RAM uint32_t ram_cold(uint32_t x)
{
#ifndef __OPTIMIZE_SIZE__
    WHILE_BUSY(x = (uint32_t)(((uint64_t)(x * x) << 32 | x) >> (x & 63)));
#endif
    return x;
}

IN_RAM uint32_t sum(const uint32_t *words, uint32_t count)
{
    uint32_t x = 0;
    WHILE_BUSY(for (uint32_t i = 0; i < count; i++) x += words[i]);
}

/* In flash. Its caller's array must stay on the stack. */
uint32_t write_block(const uint32_t *words, uint32_t count)
{
    return sum(words, count) + 1;
}
