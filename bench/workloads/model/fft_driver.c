/* Transforms frames of 16-bit samples with KISS FFT and back, and writes a value of each. */
#include "driver.h"

#include <kiss_fftr.h>

int main(int argc, char **argv)
{
    require(argc == 3, "usage: kissfft SIZE SAMPLES");
    int size = positive_number(argv[1]);
    FILE *input = open_input(argv[2]);
    kiss_fftr_cfg forward = kiss_fftr_alloc(size, 0, NULL, NULL);
    kiss_fftr_cfg backward = kiss_fftr_alloc(size, 1, NULL, NULL);
    require(forward && backward, "cannot plan the transform");

    short *samples = allocate(size, sizeof *samples);
    kiss_fft_scalar *frame = allocate(size, sizeof *frame);
    kiss_fft_cpx *spectrum = allocate(size / 2 + 1, sizeof *spectrum);
    while (fread(samples, size * sizeof *samples, 1, input)) {
        for (int i = 0; i < size; i++)
            frame[i] = samples[i];
        kiss_fftr(forward, frame, spectrum);
        kiss_fftri(backward, spectrum, frame);
        write_output(spectrum + 1, sizeof *spectrum);
        write_output(frame + 1, sizeof *frame);
    }
    return 0;
}
