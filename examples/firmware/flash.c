/* The flash driver. It runs from RAM, since flash cannot be read while it is being written. */
#include "board.h"
#include "logger.h"

/* Stands for the cells behind a flash controller. */
static volatile uint8_t cells[PAGE_BYTES];

/* The driver reads it while flash is busy. */
__attribute__((section(".data.crc"))) uint32_t crc_of_pair[4] = {0x00000000, 0x76DC4190, 0xEDB88320,
                                                                 0x9B64C2B0};

IN_RAM static void erase(void)
{
    uint32_t start = ticks;
    for (size_t i = 0; i < PAGE_BYTES; i++)
        cells[i] = 0xFF;
    SYSTICK_RELOAD = 50;
    SYSTICK_CONTROL = 7;
    while (ticks - start < 2)
        continue;
    SYSTICK_CONTROL = 0;
}

IN_RAM uint32_t flash_store(const Page *page)
{
    flash_set_busy(1);
    erase();
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < page->used; i++) {
        cells[i] &= page->bytes[i];
        crc ^= cells[i];
        for (int pair = 0; pair < 4; pair++)
            crc = crc >> 2 ^ crc_of_pair[crc & 3];
    }
    flash_set_busy(0);
    return ~crc;
}
