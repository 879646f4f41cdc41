#include <stdio.h>

unsigned digest_text(const char *text, unsigned rounds);

/* The library has a function of this name too. */
int checksum_fast(void)
{
    return 7;
}

int main(void)
{
    printf("%08x %d\n", digest_text("tailor", 10), checksum_fast());
    return 0;
}
