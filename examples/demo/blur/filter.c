#include "filter.h"

#include <stddef.h>

Kernel kernel_gaussian(int size)
{
    int binomials[MAX_KERNEL_SIZE] = {1};
    for (int row = 1; row < size; row++)
        for (int i = row; i > 0; i--)
            binomials[i] += binomials[i - 1];

    Kernel kernel = {.size = size, .shift = 2 * (size - 1)};
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            kernel.weights[y * size + x] = binomials[y] * binomials[x];
    return kernel;
}

/* The inner loops are short, and no compiler can know how short. */
static void filter_row(const int *weights, int size, int shift, int channels, int pixels,
                       ptrdiff_t stride, const uint8_t *corner, uint8_t *out)
{
    for (int x = 0; x < pixels; x++, corner += channels) {
        for (int channel = 0; channel < channels; channel++) {
            int sum = (1 << shift) / 2;
            for (int row = 0; row < size; row++)
                for (int column = 0; column < size; column++)
                    sum += weights[row * size + column] *
                           corner[row * stride + column * channels + channel];
            *out++ = (uint8_t)(sum >> shift);
        }
    }
}

void filter_apply(const Kernel *kernel, const Image *source, Image *target)
{
    int border = kernel->size / 2;
    ptrdiff_t stride = (ptrdiff_t)source->width * source->channels;
    for (int y = border; y < source->height - border; y++)
        filter_row(kernel->weights, kernel->size, kernel->shift, source->channels,
                   source->width - 2 * border, stride, source->samples + (y - border) * stride,
                   target->samples + y * stride + border * source->channels);
}
