/* The library's interface. The checksums behind it are private. */
#include "checksum.h"

unsigned digest_text(const char *text, unsigned rounds)
{
    return checksum_fast(text, rounds) ^ checksum_wide(text + 1, rounds + 1);
}
