/* Changes the rate of interleaved 16-bit samples with SpeexDSP. */
#include "driver.h"

#include <speex/speex_resampler.h>

enum {
    CHUNK_FRAMES = 160
};

int main(int argc, char **argv)
{
    require(argc == 6, "usage: resample CHANNELS FROM TO QUALITY SAMPLES");
    int channels = positive_number(argv[1]);
    int from = positive_number(argv[2]), to = positive_number(argv[3]);
    SpeexResamplerState *state =
        speex_resampler_init(channels, from, to, positive_number(argv[4]), NULL);
    require(state != NULL, "cannot create the resampler");
    FILE *input = open_input(argv[5]);

    int room = CHUNK_FRAMES * (to / from + 2);
    short *in = allocate(CHUNK_FRAMES * channels, sizeof *in);
    short *out = allocate(room * channels, sizeof *out);
    while (fread(in, CHUNK_FRAMES * channels * sizeof *in, 1, input)) {
        spx_uint32_t taken = CHUNK_FRAMES, made = room;
        require(speex_resampler_process_interleaved_int(state, in, &taken, out, &made) == 0,
                "cannot resample");
        write_output(out, made * channels * sizeof *out);
    }
    return 0;
}
