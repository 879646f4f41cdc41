/* Code in flash that resembles the code in RAM, and calls it. */
#include "hazards.h"

#include <tailor/profile.h>

uint32_t codes[6] = {0x1234567, 0x89ABCDE, 0x2468ACE, 0x1357913, 0x7654321, 0xFEDCBA9};
static volatile uint32_t seed = 12345, rounds = 16;
static Step *volatile step = ram_step;

#define SIBLING(name, a, b)                                                                        \
    static uint32_t name(uint32_t x)                                                               \
    {                                                                                              \
        SCRAMBLE(x, a, b)                                                                          \
        return x;                                                                                  \
    }
SIBLING(like_helper, 0x2545F491, 0x61C88647)
SIBLING(like_twin, 0x27D4EB2F, 0x165667B1)
SIBLING(like_pragma_helper, 0x7FEB352D, 0x846CA68B)
static Step *volatile sibling = like_twin;

static uint32_t repeat_loop(void)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < 2000; i++)
        total += ram_loop(step, i, rounds);
    return total;
}

static uint32_t pass_array(void)
{
    uint32_t words[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
    return write_block(words, rounds);
}

/* A C library has these, in flash. */
__attribute__((used)) void __aeabi_memcpy(char *to, const char *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = from[i];
}

__attribute__((used, alias("__aeabi_memcpy"))) void __aeabi_memcpy4(char *, const char *, size_t);

__attribute__((used)) uint64_t __aeabi_llsr(uint64_t value, int count)
{
    for (volatile int i = 0; i < count; i++)
        value >>= 1;
    return value;
}

int main(void)
{
    print_number("flash", sibling(like_helper(like_pragma_helper(seed))));
    print_number("shapes", ram_shapes(seed));
    print_number("helper", ram_helped(seed));
    print_number("switch", ram_switch(seed));
    print_number("twin", ram_twin(seed));
    print_number("pragma", ram_pragma(seed));
    print_number("inlinable", ram_inlinable(seed));
    print_number("table", ram_table(seed));
    print_number("loop", repeat_loop());
    print_number("array", pass_array());
    print_number("cold", ram_cold(seed));
    print_number("file", ram_by_file(seed));

    extern uint32_t bss_end[];
    size_t size = tailor_profile_dump(bss_end, 64 * 1024);
    if (size)
        save_file("hazards.profile", bss_end, size);
    return 0;
}
