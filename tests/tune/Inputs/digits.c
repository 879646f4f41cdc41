/* Three hot divisions by values that do not change, so that specializing gains a great deal. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL(name, step)                                                                         \
    __attribute__((noinline)) static uint64_t name(uint64_t state, uint64_t divisor)               \
    {                                                                                              \
        for (int i = 0; i < 500; i++)                                                              \
            state = ~(state / divisor) - step;                                                     \
        return state;                                                                              \
    }

KERNEL(first, 1)
KERNEL(second, 2)
KERNEL(third, 3)

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int rounds = atoi(argv[1]);
    uint64_t divisor = strtoull(argv[2], NULL, 10);
    uint64_t total = 0;
    for (int i = 0; i < rounds; i++) {
        total += first(total + i, divisor);
        total += second(total, divisor * 2);
        total += third(total, divisor * 4);
    }
    printf("total %llu\n", (unsigned long long)total);
    return 0;
}
