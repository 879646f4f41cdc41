/* One encoder for each sensor, as a code generator would write them. */
#include "logger.h"

#define DEFINE_RECORD(name, tag, channel, offset, gain, limit)                                     \
    void record_##name(Page *page, const int16_t *samples, int count)                              \
    {                                                                                              \
        int32_t low = INT32_MAX, high = INT32_MIN, sum = 0, alarms = 0;                            \
        for (int i = 0; i < count; i++) {                                                          \
            int32_t value = (samples[2 * i + (channel)] + (offset)) * (gain) >> 4;                 \
            low = value < low ? value : low;                                                       \
            high = value > high ? value : high;                                                    \
            alarms += value > (limit);                                                             \
            sum += value;                                                                          \
        }                                                                                          \
        if (count <= 0 || page->used + 8 > PAGE_BYTES)                                             \
            return;                                                                                \
        uint8_t *out = page->bytes + page->used;                                                   \
        out[0] = (tag);                                                                            \
        out[1] = (uint8_t)alarms;                                                                  \
        out[2] = (uint8_t)(low >> 8);                                                              \
        out[3] = (uint8_t)low;                                                                     \
        out[4] = (uint8_t)(high >> 8);                                                             \
        out[5] = (uint8_t)high;                                                                    \
        out[6] = (uint8_t)(sum / count >> 8);                                                      \
        out[7] = (uint8_t)(sum / count);                                                           \
        page->used += 8;                                                                           \
    }

DEFINE_RECORD(temperature, 'T', 0, -400, 11, 850)
DEFINE_RECORD(pressure, 'P', 1, 3000, 23, 7100)
DEFINE_RECORD(humidity, 'H', 0, 120, 13, 1900)
DEFINE_RECORD(voltage, 'V', 1, -75, 27, 3600)
