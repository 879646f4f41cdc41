/* Changes the rate of interleaved 16-bit samples with libsamplerate. */
#include "driver.h"

#include <samplerate.h>

enum {
    CHUNK_FRAMES = 512
};

int main(int argc, char **argv)
{
    require(argc == 5, "usage: libsamplerate CONVERTER CHANNELS PERCENT SAMPLES");
    int channels = positive_number(argv[2]), percent = positive_number(argv[3]), error;
    SRC_STATE *state = src_new(positive_number(argv[1]), channels, &error);
    require(state != NULL, "cannot create the converter");
    FILE *input = open_input(argv[4]);

    int room = CHUNK_FRAMES * (percent / 100 + 2);
    short *samples = allocate(room * channels, sizeof *samples);
    float *in = allocate(CHUNK_FRAMES * channels, sizeof *in);
    float *out = allocate(room * channels, sizeof *out);
    while (fread(samples, CHUNK_FRAMES * channels * sizeof *samples, 1, input)) {
        src_short_to_float_array(samples, in, CHUNK_FRAMES * channels);
        SRC_DATA data = {in, out, CHUNK_FRAMES, room, .src_ratio = percent / 100.0};
        require(src_process(state, &data) == 0, "cannot convert");
        src_float_to_short_array(out, samples, data.output_frames_gen * channels);
        write_output(samples, data.output_frames_gen * channels * sizeof *samples);
    }
    return 0;
}
