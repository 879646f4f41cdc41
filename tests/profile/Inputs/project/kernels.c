#include "kernels.h"

static unsigned step(unsigned value)
{
    return value ^ 0x55;
}

Step *other_step(void)
{
    return step;
}

__attribute__((noinline)) unsigned digit_sum(unsigned value, unsigned base)
{
    unsigned sum = 0;
    for (; value; value /= base)
        sum += value % base;
    return sum;
}

__attribute__((noinline)) unsigned repeat(Step *apply, unsigned value, unsigned times)
{
    for (unsigned i = 0; i < times; i++)
        value = apply(value);
    return value;
}

__attribute__((noinline)) unsigned never_run(unsigned value, unsigned divisor)
{
    return value / divisor;
}
