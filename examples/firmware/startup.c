/* The vector table, the interrupt handlers, and what runs before main. */
#include "board.h"

typedef void Handler(void);

enum {
    VECTOR_COUNT = 16,
};

extern uint32_t ram_code_start[], ram_code_end[], ram_code_image[];
extern uint32_t data_start[], data_end[], data_image[];
extern uint32_t bss_start[], bss_end[], stack_top[];
extern Handler *constructors_start[], *constructors_end[];

int main(void);
void on_reset(void);

volatile uint32_t ticks;

IN_RAM static void on_tick(void)
{
    ticks++;
}

IN_RAM static void on_fault(void)
{
    flash_set_busy(0);
    stop_at_fault();
}

__attribute__((section(".vectors"), used)) static Handler *const VECTORS[VECTOR_COUNT] = {
    (Handler *)stack_top, on_reset, on_fault, on_fault, [15] = on_tick};

/* Interrupts go on while flash is busy. */
static _Alignas(256) Handler *volatile ram_vectors[VECTOR_COUNT];

__attribute__((section(".boot"))) static void copy(uint32_t *to, const uint32_t *end,
                                                   const uint32_t *from)
{
    while (to < end)
        *to++ = *from++;
}

__attribute__((section(".boot"))) void on_reset(void)
{
    copy(ram_code_start, ram_code_end, ram_code_image);
    copy(data_start, data_end, data_image);
    for (uint32_t *word = bss_start; word < bss_end; word++)
        *word = 0;
    for (int i = 0; i < VECTOR_COUNT; i++)
        ram_vectors[i] = VECTORS[i];
    VECTOR_TABLE = (uintptr_t)ram_vectors;

    /* Region 0: the 256 KiB of flash, with no access at all. */
    MPU_REGION_BASE = 0x10;
    MPU_REGION_ACCESS = 1U << 28 | 17 << 1 | 1;
    __asm__ volatile("dsb\n isb" ::: "memory");

    for (Handler **constructor = constructors_start; constructor < constructors_end; constructor++)
        (*constructor)();
    stop(main());
}
