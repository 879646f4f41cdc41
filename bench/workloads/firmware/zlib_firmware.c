/* Compresses the input with zlib at each level, expands it again, and writes the streams. */
#include "firmware.h"

#include <string.h>
#include <zlib.h>

static Bytef packed[1 << 21], unpacked[1 << 20];

void firmware_run(char *input, size_t size)
{
    for (int level = Z_NO_COMPRESSION; level <= Z_BEST_COMPRESSION; level++) {
        uLongf packed_size = sizeof packed, found = sizeof unpacked;
        firmware_require(compress2(packed, &packed_size, (Bytef *)input, size, level) == Z_OK,
                         "cannot compress");
        int status = uncompress(unpacked, &found, packed, packed_size);
        firmware_require(status == Z_OK && found == size && !memcmp(unpacked, input, size),
                         "the round trip changed the data");
        firmware_write(packed, packed_size);
        packed[packed_size - 1] ^= 1;
        firmware_require(uncompress(unpacked, &found, packed, packed_size) == Z_DATA_ERROR,
                         "a bad checksum was accepted");
    }
}
