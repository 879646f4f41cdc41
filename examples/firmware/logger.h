/* A data logger: it filters samples, packs readings into records, and stores those in flash. */
#ifndef LOGGER_H
#define LOGGER_H

#include <stddef.h>
#include <stdint.h>

enum {
    PAGE_BYTES = 128,
};

typedef struct {
    uint8_t bytes[PAGE_BYTES];
    size_t used;
} Page;

/* Averages each `width` neighbouring frames of `channels` samples. */
void smooth(int16_t *out, const int16_t *in, int frames, int channels, int width);

void record_temperature(Page *page, const int16_t *samples, int count);
void record_pressure(Page *page, const int16_t *samples, int count);
void record_humidity(Page *page, const int16_t *samples, int count);
void record_voltage(Page *page, const int16_t *samples, int count);

/* Erases and programs the log's page. Returns the checksum of what it then holds. */
uint32_t flash_store(const Page *page);

#endif
