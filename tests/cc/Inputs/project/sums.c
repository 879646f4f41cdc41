/* Two functions that differ in one constant, and that the optimizer cannot fold away. */
#include "sums.h"

#define DEFINE_SUM(name, factor)                                                                   \
    __attribute__((noinline)) unsigned name(const unsigned *values, unsigned count)                \
    {                                                                                              \
        unsigned sum = 0;                                                                          \
        for (unsigned i = 0; i < count; i++)                                                       \
            sum = ((sum * (factor)) ^ (sum >> 3)) + (values[i] << (i & 7)) + values[i] / (i + 1);  \
        return sum;                                                                                \
    }

DEFINE_SUM(sum_up, 1001)
DEFINE_SUM(sum_down, 2003)
