#include "sums.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    (void)argv;
    unsigned values[] = {(unsigned)argc, 2, 3, 4};
    printf("%u %u\n", sum_up(values, (unsigned)argc + 2), sum_down(values, (unsigned)argc + 3));
    return 0;
}
