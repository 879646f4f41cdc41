#include "kernels.h"

#include <stdio.h>

/* kernels.c has a static of this name too, so the link renames one of them. */
static unsigned step(unsigned value)
{
    return value * 3 + 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    unsigned divisor = 6 + (unsigned)argc;
    unsigned total = 0;
    for (unsigned i = 0; i < 1000; i++) {
        total += digit_sum(i, divisor);
        total += repeat(argc > 2 ? other_step() : step, i, divisor);
    }
    if (argc > 3)
        total = never_run(total, divisor);
    printf("%u\n", total);
    return 0;
}
