/* The linker script puts this file's object in RAM by its name. */
#include "hazards.h"

uint32_t ram_by_file(uint32_t x)
{
    flash_set_busy(1);
    __asm__ volatile("" : "+r"(x));
    SCRAMBLE(x, 0x2545F491, 0x61C88647)
    __asm__ volatile("" : "+r"(x));
    flash_set_busy(0);
    return x;
}
