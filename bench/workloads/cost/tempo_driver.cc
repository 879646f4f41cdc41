// Changes the tempo and pitch of 16-bit stereo samples with SoundTouch.
#include "words.h"

#include <SoundTouch.h>

int main(int argc, char **argv)
{
    enum {
        CHANNELS = 2,
        FRAMES = 1024
    };
    FILE *input = open_argument(argc, argv);
    soundtouch::SoundTouch processor;
    processor.setSampleRate(22050);
    processor.setChannels(CHANNELS);
    processor.setTempo(1.2);
    processor.setPitch(0.9);

    short samples[CHANNELS * FRAMES];
    float scaled[CHANNELS * FRAMES];
    while (unsigned frames = fread(samples, CHANNELS * sizeof *samples, FRAMES, input)) {
        for (unsigned i = 0; i < CHANNELS * frames; i++)
            scaled[i] = samples[i] / 32768.0f;
        processor.putSamples(scaled, frames);
        while (unsigned ready = processor.receiveSamples(scaled, FRAMES))
            require(fwrite(scaled, CHANNELS * sizeof *scaled, ready, stdout) == ready,
                    "cannot write the output");
    }
    return 0;
}
