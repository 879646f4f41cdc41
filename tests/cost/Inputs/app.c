#include <stdio.h>

unsigned checksum(unsigned rounds);
unsigned rarely(unsigned rounds);

int main(int argc, char **argv)
{
    (void)argv;
    unsigned sum = 0;
    for (int i = 0; i < argc * 7; i++)
        sum += checksum(sum % 2 + 50);
    if (argc > 5)
        sum += rarely(sum);
    printf("%u\n", sum);
}
