/* Calls whose arguments a training build records. */
#define WATCHED __attribute__((noinline, unused)) static

static volatile unsigned long sink;

/* Keeps a constant from looking like one. */
WATCHED unsigned long hide(unsigned long value)
{
    volatile unsigned long hidden = value;
    return hidden;
}

WATCHED void one(unsigned long divisor)
{
    sink = sink / (divisor | 1) + 1000 % (divisor + 1);
}

WATCHED void three(unsigned long a, unsigned long b, unsigned long c)
{
    sink = sink / (a + 1) + sink / (b + 1) + sink / (c + 1);
}

WATCHED void repeat(unsigned long value, int times)
{
    for (volatile int i = 0; i < times; i++)
        one(hide(value));
}
