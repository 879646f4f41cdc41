#include <stdio.h>

#define REPORT(name, scale, limit)                                                                 \
    __attribute__((noinline)) void name(const int *samples, int count)                             \
    {                                                                                              \
        int total = 0;                                                                             \
        for (int i = 0; i < count; i++) {                                                          \
            int value = samples[i] * (scale);                                                      \
            if (value > (limit))                                                                   \
                printf("sample %d is too high: %d\n", i, value);                                   \
            else                                                                                   \
                total += value;                                                                    \
        }                                                                                          \
        printf("total of %d: %d\n", count, total);                                                 \
    }

REPORT(report_speed, 11, 400)
REPORT(report_height, 13, 900)
REPORT(report_load, 19, 150)
