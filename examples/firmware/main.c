#include "board.h"
#include "logger.h"

#include <tailor/profile.h>

enum {
    FRAMES = 128,
    ROUNDS = 40,
};

/* Settings that a real device would read at run time. */
static volatile int channels = 2;
static volatile int width = 8;

static void (*const RECORDERS[])(Page *, const int16_t *, int) = {
    record_temperature, record_pressure, record_humidity, record_voltage};

static int16_t raw[2 * FRAMES];
static int16_t smoothed[2 * FRAMES];
static Page page;

static void sample(void)
{
    static uint32_t noise = 1;
    for (int i = 0; i < 2 * FRAMES; i++) {
        noise = noise * 1664525 + 1013904223;
        raw[i] = (int16_t)(noise >> 20);
    }
}

/* Does nothing unless this is a training build. */
static void save_profile(void)
{
    extern uint32_t bss_end[];
    size_t size = tailor_profile_dump(bss_end, 64 * 1024);
    if (size)
        save_file("logger.profile", bss_end, size);
}

int main(void)
{
    TIMER_RELOAD = TIMER_VALUE = UINT32_MAX;
    TIMER_CONTROL = 1;
    uint32_t checksum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        sample();
        smooth(smoothed, raw, FRAMES, channels, width);
        page.used = 0;
        for (int i = 0; i < 4; i++)
            RECORDERS[i](&page, smoothed, FRAMES - width + 1);
        checksum += flash_store(&page);
    }
    uint32_t elapsed = UINT32_MAX - TIMER_VALUE;
    print_number("checksum", checksum);
    print_number("timer ticks", elapsed);
    save_profile();
    return 0;
}
