/* Convolution of images with any number of channels by a square kernel of any size. */
#ifndef FILTER_H
#define FILTER_H

#include <stdint.h>

enum {
    MAX_KERNEL_SIZE = 9,
    MAX_CHANNELS = 4,
};

typedef struct {
    int width;
    int height;
    int channels;
    uint8_t *samples; /* row by row, with the channels of a pixel side by side */
} Image;

typedef struct {
    int size;  /* odd */
    int shift; /* the weights add up to 1 << shift */
    int weights[MAX_KERNEL_SIZE * MAX_KERNEL_SIZE];
} Kernel;

Kernel kernel_gaussian(int size);
/* The images have the same shape. The border that the kernel cannot cover is left as it is. */
void filter_apply(const Kernel *kernel, const Image *source, Image *target);

#endif
