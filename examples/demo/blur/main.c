/* Blurs a generated picture several times over. Prints a checksum of the result, and on standard
 * error the processor time in milliseconds.
 */
#include "filter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_SIDE = 8192,
    MAX_PASSES = 1000,
};

static int argument(const char *text, int least, int most)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < least || number > most) {
        fprintf(stderr, "blur: '%s' is not a number from %d to %d\n", text, least, most);
        exit(2);
    }
    return (int)number;
}

static size_t sample_count(const Image *image)
{
    return (size_t)image->width * image->height * image->channels;
}

static Image generate(int width, int height, int channels)
{
    Image image = {width, height, channels, NULL};
    image.samples = malloc(sample_count(&image));
    if (!image.samples) {
        perror("blur");
        exit(1);
    }
    for (size_t i = 0; i < sample_count(&image); i++)
        image.samples[i] = (uint8_t)(i * i >> 11 ^ i >> 5);
    return image;
}

/* FNV-1a. */
static uint32_t checksum(const Image *image)
{
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < sample_count(image); i++)
        hash = (hash ^ image->samples[i]) * 16777619u;
    return hash;
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        fputs("Usage: blur WIDTH HEIGHT CHANNELS RADIUS PASSES\n", stderr);
        return 2;
    }
    int width = argument(argv[1], MAX_KERNEL_SIZE, MAX_SIDE);
    int height = argument(argv[2], MAX_KERNEL_SIZE, MAX_SIDE);
    int channels = argument(argv[3], 1, MAX_CHANNELS);
    Kernel kernel = kernel_gaussian(2 * argument(argv[4], 0, MAX_KERNEL_SIZE / 2) + 1);
    int passes = argument(argv[5], 1, MAX_PASSES);

    Image images[] = {generate(width, height, channels), generate(width, height, channels)};
    for (int pass = 0; pass < passes; pass++)
        filter_apply(&kernel, &images[pass % 2], &images[1 - pass % 2]);

    printf("%dx%d image, %d-channel, %dx%d kernel: checksum %08" PRIx32 "\n", width, height,
           channels, kernel.size, kernel.size, checksum(&images[passes % 2]));
    fprintf(stderr, "%.3f\n", 1000.0 * (double)clock() / CLOCKS_PER_SEC);
    free(images[0].samples);
    free(images[1].samples);
    return 0;
}
