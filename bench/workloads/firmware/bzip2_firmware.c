/* Compresses the input with libbz2, expands it again in both modes, and writes the archive. */
#include "firmware.h"

#include <bzlib.h>
#include <string.h>

static char packed[1 << 20], unpacked[1 << 20];

void bz_internal_error(int code)
{
    firmware_require(0, "an internal error");
}

void firmware_run(char *input, size_t size)
{
    unsigned packed_size = sizeof packed;
    firmware_require(BZ2_bzBuffToBuffCompress(packed, &packed_size, input, size, 1, 0, 0) == BZ_OK,
                     "cannot compress");
    for (int small = 0; small < 2; small++) {
        unsigned found = sizeof unpacked;
        int status = BZ2_bzBuffToBuffDecompress(unpacked, &found, packed, packed_size, small, 0);
        firmware_require(status == BZ_OK && found == size && !memcmp(unpacked, input, size),
                         "the round trip changed the data");
        status = BZ2_bzBuffToBuffDecompress(unpacked, &found, packed, packed_size - 1, small, 0);
        firmware_require(status != BZ_OK, "a truncated archive was accepted");
    }
    firmware_write(packed, packed_size);
}
