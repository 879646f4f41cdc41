/* Decodes a PNG file several times with stb_image, and writes its samples once. */
#include "driver.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

int main(int argc, char **argv)
{
    require(argc == 3, "usage: stb-png TIMES PNG");
    for (int left = positive_number(argv[1]); left > 0; left--) {
        int width, height, channels;
        unsigned char *samples = stbi_load(argv[2], &width, &height, &channels, 0);
        require(samples != NULL, "cannot decode the image");
        if (left == 1)
            write_output(samples, (size_t)width * height * channels);
        stbi_image_free(samples);
    }
    return 0;
}
