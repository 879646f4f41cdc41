#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static unsigned sum(const unsigned *items, int count)
{
    unsigned total = 0;
    for (int i = 0; i < count; i++)
        total += items[i];
    return total;
}

int main(int argc, char **argv)
{
    unsigned items[128];
    for (int i = 0; i < 128; i++)
        items[i] = i;
    int count = argc > 1 ? atoi(argv[1]) : 3;
    unsigned total = 0;
    for (int i = 0; i < 100; i++)
        total += sum(items + i, count);
    printf("total %u\n", total);
    return 0;
}
