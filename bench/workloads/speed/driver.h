/* What the drivers of the speed benchmark share.
 *
 * A driver takes its settings from the command line, as the library's own tool would, so that no
 * compiler can see them without a profile. It writes its whole result to standard output.
 */
#ifndef BENCH_DRIVER_H
#define BENCH_DRIVER_H

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int width, height, channels;
    unsigned char *samples;
} Image;

static inline void require(int holds, const char *problem)
{
    if (!holds) {
        fprintf(stderr, "%s\n", problem);
        exit(1);
    }
}

static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    require(memory != NULL, "out of memory");
    return memory;
}

static inline int positive_number(const char *text)
{
    char *end;
    long value = strtol(text, &end, 10);
    require(*end == '\0' && value > 0 && value < 1L << 30, "expected a positive number");
    return (int)value;
}

static inline FILE *open_input(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL, "cannot open the input");
    return file;
}

/* The contents are followed by a zero byte. */
static inline void *read_file(const char *path, size_t *size_bytes)
{
    FILE *file = open_input(path);
    require(fseek(file, 0, SEEK_END) == 0, "cannot seek in the input");
    *size_bytes = (size_t)ftell(file);
    rewind(file);
    void *contents = allocate(*size_bytes + 1, 1);
    require(fread(contents, 1, *size_bytes, file) == *size_bytes, "cannot read the input");
    fclose(file);
    return contents;
}

/* Reads an 8-bit binary PGM or PPM file without comments. */
static inline Image read_image(const char *path)
{
    FILE *file = open_input(path);
    Image image;
    int kind;
    require(fscanf(file, "P%d %d %d 255%*c", &kind, &image.width, &image.height) == 3,
            "the input is not a PGM or PPM file");
    image.channels = kind == 6 ? 3 : 1;
    size_t count = (size_t)image.width * image.height * image.channels;
    image.samples = allocate(count, 1);
    require(fread(image.samples, 1, count, file) == count, "the image is cut short");
    fclose(file);
    return image;
}

static inline void write_output(const void *data, size_t size_bytes)
{
    require(fwrite(data, 1, size_bytes, stdout) == size_bytes, "cannot write the output");
}

#endif
