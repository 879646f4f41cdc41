/* The hardware, and the debugger's console and files. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

/* Without noinline, any compiler may copy the function into a caller in the same file. */
#define IN_RAM __attribute__((section(".ramfunc"), noinline))

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE REGISTER(0x40000004)
#define TIMER_RELOAD REGISTER(0x40000008)
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define VECTOR_TABLE REGISTER(0xE000ED08)
#define MPU_CONTROL REGISTER(0xE000ED94)
#define MPU_REGION_BASE REGISTER(0xE000ED9C)
#define MPU_REGION_ACCESS REGISTER(0xE000EDA0)

/* The emulated flash is never busy, so the MPU stands in: while it is on, any access faults. */
static inline __attribute__((always_inline)) void flash_set_busy(int is_busy)
{
    __asm__ volatile("dsb" ::: "memory");
    MPU_CONTROL = is_busy ? 5 : 0;
    __asm__ volatile("dsb\n isb" ::: "memory");
}

extern volatile uint32_t ticks;

void print(const char *text);
void print_number(const char *label, uint32_t number);
void save_file(const char *name, const void *bytes, size_t size);
_Noreturn void stop(int status);
_Noreturn void stop_at_fault(void);

#endif
