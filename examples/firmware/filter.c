#include "logger.h"

void smooth(int16_t *out, const int16_t *in, int frames, int channels, int width)
{
    for (int i = 0; i < (frames - width + 1) * channels; i++) {
        int sum = 0;
        for (int j = 0; j < width; j++)
            sum += in[i + j * channels];
        out[i] = (int16_t)(sum / width);
    }
}
