/* Turns photographs and Ogg Vorbis music into the benchmark's inputs. It is not measured. */
#include "driver.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_vorbis.c>

static Image decode_image(const char *path, int channels)
{
    Image image = {.channels = channels};
    image.samples = stbi_load(path, &image.width, &image.height, NULL, channels);
    require(image.samples != NULL, "cannot decode the image");
    return image;
}

/* The photograph repeats in both directions. */
static const unsigned char *pixel_at(const Image *image, int x, int y)
{
    size_t index = (size_t)(y % image->height) * image->width + x % image->width;
    return image->samples + index * image->channels;
}

static void write_image(const char *path, int width, int height, int channels)
{
    Image image = decode_image(path, channels);
    printf("P%d\n%d %d\n255\n", channels == 3 ? 6 : 5, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            write_output(pixel_at(&image, x, y), channels);
}

/* The camera pans and zooms out, so that no frame is a shifted copy of another. */
static void write_video(const char *path, int width, int height, int frames)
{
    /* BT.601: the weights of red, green and blue in 256ths, then the offset. */
    static const int PLANES[3][4] = {{66, 129, 25, 16}, {-38, -74, 112, 128}, {112, -94, -18, 128}};
    Image image = decode_image(path, 3);
    printf("%d %d\n", width, height);
    for (int frame = 0; frame < frames; frame++) {
        int zoom = 100 + frame;
        for (int plane = 0; plane < 3; plane++) {
            const int *weights = PLANES[plane];
            int stride = plane == 0 ? 1 : 2;
            for (int y = 0; y < height; y += stride) {
                for (int x = 0; x < width; x += stride) {
                    const unsigned char *rgb =
                        pixel_at(&image, x * zoom / 100 + 3 * frame, y * zoom / 100 + frame);
                    int sum = weights[0] * rgb[0] + weights[1] * rgb[1] + weights[2] * rgb[2];
                    putchar((sum + 256 * weights[3]) / 256);
                }
            }
        }
    }
}

/* Each output sample is the mean of the input samples that it covers. */
static void write_sound(const char *path, int rate, int channels, int seconds)
{
    int source_channels, source_rate;
    short *source;
    long frames = stb_vorbis_decode_filename(path, &source_channels, &source_rate, &source);
    require(frames > 0 && source_channels == 2 && channels <= 2, "cannot decode stereo sound");
    require(frames > (long)seconds * source_rate, "the sound is too short");
    for (long frame = 0; frame < (long)seconds * rate; frame++) {
        long first = frame * source_rate / rate;
        long last = ((frame + 1) * source_rate - 1) / rate;
        for (int channel = 0; channel < channels; channel++) {
            long sum = 0, count = 0;
            for (long i = 2 * first + channel; i < 2 * (last + 1); i += channels, count++)
                sum += source[i];
            short sample = (short)(sum / count);
            write_output(&sample, sizeof sample);
        }
    }
}

int main(int argc, char **argv)
{
    const char *usage = "usage: convert image FILE WIDTH HEIGHT CHANNELS\n"
                        "       convert video FILE WIDTH HEIGHT FRAMES\n"
                        "       convert sound FILE RATE CHANNELS SECONDS";
    require(argc == 6, usage);
    void (*convert)(const char *, int, int, int) = NULL;
    if (strcmp(argv[1], "image") == 0)
        convert = write_image;
    else if (strcmp(argv[1], "video") == 0)
        convert = write_video;
    else if (strcmp(argv[1], "sound") == 0)
        convert = write_sound;
    require(convert != NULL, usage);
    convert(argv[2], positive_number(argv[3]), positive_number(argv[4]), positive_number(argv[5]));
    return 0;
}
