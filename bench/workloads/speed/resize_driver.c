/* Scales an image with stb_image_resize's default filter. */
#include "driver.h"

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image_resize.h>

int main(int argc, char **argv)
{
    require(argc == 3, "usage: stb-resize PERCENT IMAGE");
    int percent = positive_number(argv[1]);
    Image image = read_image(argv[2]);
    int width = image.width * percent / 100;
    int height = image.height * percent / 100;
    size_t count = (size_t)width * height * image.channels;
    unsigned char *scaled = allocate(count, 1);
    require(stbir_resize_uint8(image.samples, image.width, image.height, 0, scaled, width, height,
                               0, image.channels),
            "cannot scale the image");
    write_output(scaled, count);
    return 0;
}
