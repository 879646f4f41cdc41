#include "checksum.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const char *text = argc > 1 ? argv[1] : "tailor";
    unsigned rounds = 1000 * (unsigned)argc;
    printf("%08x %08x\n", checksum_fast(text, rounds), checksum_wide(text, rounds + 1));
    return 0;
}
